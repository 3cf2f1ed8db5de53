"""Draw perturbed networks and observe each, with results that depend on the seed alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, Generic, NamedTuple, Self, TypeVar

import attrs

from robustgraph.interrupts import checkpoint
from robustgraph.limits import check_draws, size_of
from robustgraph.linalg.sizes import SMALL
from robustgraph.network import Network
from robustgraph.perturbations import Batch, NodeWeighting, Perturbation
from robustgraph.simulation.progress import ProgressBar
from robustgraph.simulation.workers import Settings, Workers

Outcome = TypeVar("Outcome")

# The node weights in one batched task. More would leave the cache, and fewer would have threads
# wait for the interpreter.
BATCH_WEIGHTS = 2**17
# Nodes and arcs over the draws of any other task: a few milliseconds, which hide its dispatch.
TASK_SIZE = 2**13
MOST_TASK_DRAWS = 256


class Task(NamedTuple):
    """Some replicates at some strengths, the first of which is number `level`."""

    level: int
    strengths: Sequence[float]
    replicates: Sequence[int]


class Chunk(NamedTuple, Generic[Outcome]):
    """What was observed on some replicates, at strength number `level`."""

    level: int
    replicates: Sequence[int]
    outcome: Outcome


@attrs.frozen(eq=False)
class _Experiment(Generic[Outcome]):
    """All that a worker needs, sent to it once."""

    network: Network
    perturbation: Perturbation
    observer: Callable[[Batch], Outcome]
    seed: int

    def __call__(self, task: Task) -> list[Outcome]:
        outcomes = []
        batches = self.perturbation.batches(
            self.network, task.strengths, self.seed, task.replicates
        )
        for batch in batches:
            checkpoint()
            outcomes.append(self.observer(batch))
        return outcomes


class Simulation(Generic[Outcome]):
    """A context in which `run` applies `observer` to batches of perturbed networks.

    Parameters
    ----------
    batched
        Whether the observer handles a batch of node weightings at once.
    releases_gil
        Whether the observer gains from threads.
    label, total
        For the progress bar. The total of draws may be unknown.
    """

    def __init__(
        self,
        network: Network,
        perturbation: Perturbation,
        observer: Callable[[Batch], Outcome],
        seed: int,
        settings: Settings,
        *,
        batched: bool = False,
        releases_gil: bool = False,
        label: str = "",
        total: int | None = None,
    ) -> None:
        self._experiment = _Experiment(network, perturbation, observer, seed)
        self._batched = batched and isinstance(perturbation, NodeWeighting)
        # On a small graph, Python and SciPy's LAPACK hold the interpreter for most of a draw.
        threads = releases_gil and network.size > SMALL
        self._workers = Workers(self._experiment, settings, threads=threads)
        self._bar = label, total, settings.progress
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self._progress = self._stack.enter_context(ProgressBar(*self._bar))
        self._stack.enter_context(self._workers)
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    def run(
        self, strengths: Sequence[float], replicates: Sequence[int]
    ) -> Iterator[Chunk[Outcome]]:
        """Every replicate at every strength, in an order that the workers do not affect."""
        network = self._experiment.network
        check_draws(network, len(strengths) * len(replicates))
        for strength in strengths:
            self._experiment.perturbation.check(network, strength)
        tasks = self._tasks(strengths, replicates)
        for task, outcomes in zip(tasks, self._workers.map(tasks), strict=True):
            self._progress.update(len(task.strengths) * len(task.replicates))
            for level, outcome in enumerate(outcomes, task.level):
                yield Chunk(level, task.replicates, outcome)

    def _tasks(self, strengths: Sequence[float], replicates: Sequence[int]) -> list[Task]:
        """A batched task takes every strength, so that it draws its noise once."""
        network = self._experiment.network
        fitting = BATCH_WEIGHTS // network.size if self._batched else TASK_SIZE // size_of(network)
        step = min(max(fitting, 1), MOST_TASK_DRAWS)
        levels = len(strengths) if self._batched else 1
        return [
            Task(level, strengths[level : level + levels], replicates[start : start + step])
            for level in range(0, len(strengths), levels)
            for start in range(0, len(replicates), step)
        ]
