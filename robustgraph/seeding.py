"""Seeds, the random stream of each draw, and code that draws from global generators."""

import random
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from threading import RLock
from typing import TypeAlias

import igraph
import numpy as np

from robustgraph.errors import whole_number

Seed: TypeAlias = (
    int
    | np.integer
    | np.random.Generator
    | np.random.SeedSequence
    | np.random.BitGenerator
    | np.random.RandomState
    | None
)

# Short enough to copy from a printout into a paper.
SEED_BITS = 32

_globals_lock = RLock()


def resolve_seed(rng: Seed) -> int:
    """The whole number that stands for `rng`, so that passing it as `rng` repeats the run."""
    if rng is None:
        return secrets.randbits(SEED_BITS)
    if isinstance(rng, np.random.RandomState):
        return int(rng.randint(2**63, dtype=np.int64))
    if isinstance(rng, np.random.Generator | np.random.SeedSequence | np.random.BitGenerator):
        return int(np.random.default_rng(rng).integers(2**63))
    name = "rng" if isinstance(rng, Integral) else "rng, unless it is a NumPy Generator or None,"
    return whole_number(name, rng, minimum=0)


def stream(seed: int, *key: int) -> np.random.Generator:
    """A generator that is independent of those with any other `key`."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


def global_seed(rng: np.random.Generator) -> int:
    """The next seed for the global generators."""
    return int(rng.integers(2**32))


@contextmanager
def seeded_globals(rng: np.random.Generator | int) -> Iterator[None]:
    """Seed the generators of `random`, NumPy and igraph, and put their states back afterwards.

    They are shared by the whole process, so one thread at a time gets in.
    """
    seed = rng if isinstance(rng, int) else global_seed(rng)
    with _globals_lock:
        python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)  # noqa: NPY002
        try:
            random.seed(seed)
            np.random.seed(seed)  # noqa: NPY002
            igraph.set_random_number_generator(random)
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)  # noqa: NPY002
