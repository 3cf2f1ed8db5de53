"""The distribution of a property at several strengths of a perturbation."""

from collections.abc import Iterable

import attrs
import numpy as np

from robustgraph.errors import whole_number
from robustgraph.measures.base import RobustnessMeasure, levels
from robustgraph.measures.curve_result import SensitivityResult
from robustgraph.measures.study import Study


def optional_strengths(strengths: Iterable[float] | float | None) -> tuple[float, ...] | None:
    """The argument `strengths` as a tuple, or None for a measure's own choice."""
    return None if strengths is None else levels("strengths", strengths)


@attrs.frozen
class Sensitivity(RobustnessMeasure[SensitivityResult]):
    """The property on many perturbed graphs at each of several strengths.

    Parameters
    ----------
    strengths
        By default from 0.05 to 1 for node weights and to 0.5 for structural changes, as far as
        the perturbation's range goes.
    draws
        The number of perturbed graphs at each strength.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> measure = rg.Sensitivity(rg.Eigengap(2), strengths=[0.1, 0.5], draws=50)
    >>> measure(nx.karate_club_graph(), rng=0).values.shape
    (2, 50)
    """

    strengths: tuple[float, ...] | None = attrs.field(
        default=None, converter=optional_strengths, kw_only=True
    )
    draws: int = attrs.field(default=100, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        whole_number("draws", self.draws)

    def measure(self, study: Study) -> SensitivityResult:
        strengths = self.strengths or study.admitted(study.perturbation.default_strengths)
        provenance = study.provenance()
        values, deleted = study.sample(strengths, self.draws)
        return SensitivityResult(
            strengths=np.array(strengths), values=values, deleted=deleted, **provenance
        )
