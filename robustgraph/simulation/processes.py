"""Jobs in other processes, local or on a Dask cluster, each of which loads the graph once."""

from __future__ import annotations

import sys
import uuid
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache
from multiprocessing import active_children
from typing import Any, Self

import attrs
import cloudpickle
import numpy as np
from threadpoolctl import threadpool_limits


class CannotTravel(Exception):
    """The job holds something, such as a lock or an open file, that no other process can get."""


def dask_client() -> Any:
    """The client behind ``joblib.parallel_config(backend="dask")``, or None outside it."""
    if "distributed" not in sys.modules:
        return None
    from joblib.parallel import get_active_backend

    return getattr(get_active_backend()[0], "client", None)


def workers_waiting() -> bool:
    """Whether joblib still has local workers from an earlier run."""
    return any(child.name.startswith("LokyProcess") for child in active_children())


@attrs.frozen(eq=False)
class _Parcel:
    """A pickled job. joblib hands a large array to local workers as a shared memory map."""

    token: str
    pickled: Any


class Processes:
    """A context in which `map` applies `job` through joblib."""

    def __init__(self, job: Callable[[Any], Any], n_jobs: int) -> None:
        from joblib import Parallel

        try:
            pickled = cloudpickle.dumps(job)
        except Exception as error:
            raise CannotTravel from error
        self._parcel: Any = _Parcel(uuid.uuid4().hex, np.frombuffer(pickled, np.uint8))
        self._parallel = Parallel(n_jobs, return_as="generator")
        self._outcomes: Generator[Any, None, None] | None = None
        self._client = dask_client()

    def __enter__(self) -> Self:
        if self._client is not None:
            # Scattered data dies with its worker. The scheduler can make a task's result again.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                key = f"robustgraph-{self._parcel.token}"
                self._parcel = self._client.submit(_same, self._parcel, key=key)
        self._parallel.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *error: Any) -> None:
        from joblib.externals.loky import get_reusable_executor

        if self._outcomes is not None:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                self._outcomes.close()
        self._parallel.__exit__(kind, *error)
        if kind is not None and self._client is None:
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)

    def map(self, items: Sequence[Any]) -> Iterator[Any]:
        """The job's outcome for each item, in order."""
        from joblib import delayed

        self._outcomes = self._parallel(delayed(_run)(self._parcel, item) for item in items)
        return self._outcomes


def _same(parcel: _Parcel) -> _Parcel:
    return parcel


def _run(parcel: _Parcel, item: Any) -> Any:
    slot = _slot(parcel.token)
    if not slot:
        try:
            slot.append(cloudpickle.loads(parcel.pickled))
        except Exception as error:
            raise CannotTravel from error
        threadpool_limits(1)
    return slot[0](item)


# Two, so that two runs which share a cluster do not evict each other.
@lru_cache(maxsize=2)
def _slot(token: str) -> list[Any]:
    """Where a worker keeps a job. If it kept the parcel, joblib would wait to delete its file."""
    return []
