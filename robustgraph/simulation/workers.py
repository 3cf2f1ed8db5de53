"""Run one job on many items: in this thread, on threads, or through joblib."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from numbers import Integral
from threading import Event
from typing import Any, Generic, Self, TypeVar

import attrs
from threadpoolctl import threadpool_limits

from robustgraph.errors import RobustGraphError
from robustgraph.interrupts import stopping_on
from robustgraph.simulation.processes import CannotTravel, Processes, dask_client, workers_waiting

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Starting processes takes about a second, so shorter runs stay in this one.
PROCESS_SECONDS = 2.0
# Once they run, it costs this share of that to hand them another job.
REUSE_SHARE = 0.2
# The first item also sets things up, so the pace is judged only after this share of that time.
TRIAL_SHARE = 0.1
# Items in flight for each thread: enough to keep it busy, too few for outcomes to pile up.
QUEUE_DEPTH = 4


@attrs.frozen
class Settings:
    """How to run: `n_jobs` as joblib reads it, and a progress bar always, never, or when slow."""

    n_jobs: int = -1
    progress: bool | None = None

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.n_jobs, Integral) or not self.n_jobs:
            raise RobustGraphError(
                f"n_jobs must be a number of workers, or -1 for all cores, not {self.n_jobs!r}"
            )

    @property
    def cores(self) -> int:
        """The number of local workers. More than the machine has would only take memory."""
        if self.n_jobs == 1:
            return 1
        from joblib import cpu_count

        present: int = cpu_count()
        return min(self.n_jobs, present) if self.n_jobs > 0 else max(1, present + 1 + self.n_jobs)


class Workers(Generic[Item, Outcome]):
    """A context in which `map` applies `job`. Outcomes do not depend on where it runs.

    `threads` says that the job spends its time without the GIL. Leaving the context on an error,
    such as Ctrl-C, stops every worker.
    """

    def __init__(
        self, job: Callable[[Item], Outcome], settings: Settings, *, threads: bool
    ) -> None:
        self._job, self._settings, self._threads = job, settings, threads
        self._stack, self._stop = ExitStack(), Event()
        self._can_travel = settings.n_jobs != 1
        self._seconds_here, self._items_here = 0.0, 0
        self._processes: Processes | None = None
        self._warm = workers_waiting()

    def __enter__(self) -> Self:
        # Workers are the parallelism, and BLAS rounds differently on several threads.
        self._stack.enter_context(threadpool_limits(1))
        return self

    def __exit__(self, *error: Any) -> None:
        self._stop.set()
        self._stack.__exit__(*error)

    def map(self, items: Sequence[Item]) -> Iterator[Outcome]:
        """The job's outcome for each item, in order."""
        on_cluster = self._can_travel and dask_client() is not None
        if self._threads and not on_cluster and len(items) > 1 and self._cores > 1:
            yield from self._on_threads(items)
            return
        done = 0
        while done < len(items):
            if self._can_travel and (on_cluster or self._needs_processes(len(items) - done)):
                try:
                    for outcome in self._elsewhere(items[done:]):
                        done += 1
                        yield outcome
                except CannotTravel:
                    self._can_travel = False
            else:
                yield self._here(items[done])
                done += 1

    @cached_property
    def _cores(self) -> int:
        return self._settings.cores

    def _here(self, item: Item) -> Outcome:
        start = time.perf_counter()
        outcome = self._job(item)
        self._seconds_here += time.perf_counter() - start
        self._items_here += 1
        return outcome

    def _needs_processes(self, remaining: int) -> bool:
        if self._threads or remaining < 2 or not self._items_here:
            return False
        expected = self._seconds_here * (1 + remaining / self._items_here)
        worth = PROCESS_SECONDS * (REUSE_SHARE if self._warm else 1)
        slow = expected > worth and self._seconds_here > TRIAL_SHARE * worth
        return (self._processes is not None or slow) and self._cores > 1

    def _elsewhere(self, items: Sequence[Item]) -> Iterator[Outcome]:
        if self._processes is None:
            n_jobs = self._cores if dask_client() is None else self._settings.n_jobs
            self._processes = self._stack.enter_context(Processes(self._job, n_jobs))
        return self._processes.map(items)

    @cached_property
    def _executor(self) -> ThreadPoolExecutor:
        executor = ThreadPoolExecutor(self._cores, "robustgraph")
        self._stack.callback(executor.shutdown, cancel_futures=True)
        return executor

    def _on_threads(self, items: Sequence[Item]) -> Iterator[Outcome]:
        running: deque[Future[Outcome]] = deque()
        for item in items:
            running.append(self._executor.submit(self._until_stopped, item))
            if len(running) > QUEUE_DEPTH * self._cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def _until_stopped(self, item: Item) -> Outcome:
        with stopping_on(self._stop):
            return self._job(item)
