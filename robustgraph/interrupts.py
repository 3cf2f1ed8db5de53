"""Ctrl-C where Python alone mishandles it: in worker threads, and inside igraph."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from multiprocessing import parent_process
from threading import Event, current_thread, main_thread
from typing import Any, TypeVar, cast

T = TypeVar("T")

# The child process for slow calls waits this many seconds for another.
IDLE_SECONDS = 3

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Stopped(Exception):
    """Unwinds a worker thread whose run has been abandoned."""


@contextmanager
def stopping_on(event: Event) -> Iterator[None]:
    """Make `checkpoint` raise in this thread once `event` is set."""
    token = _stop.set(event)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    """Leave an abandoned run. Long loops call this at least once a second."""
    event = _stop.get()
    if event is not None and event.is_set():
        raise Stopped


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Let Ctrl-C take effect only once the block is over."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed = Event()
    handler = signal.signal(signal.SIGINT, lambda *details: pressed.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            signal.raise_signal(signal.SIGINT)


def shielded(call: Callable[[], T], *, slow: bool) -> T:
    """Make a call into igraph, which can corrupt memory or not react when it is interrupted.

    Ctrl-C waits for a quick call. A slow one runs in a child process, which Ctrl-C kills.
    """
    if not slow or parent_process() is not None or current_thread() is not main_thread():
        with ctrl_c_held():
            return call()
    try:
        return cast(T, _child().submit(call).result())
    except BaseException:
        _child().shutdown(kill_workers=True)
        _child.cache_clear()
        raise


@cache
def _child() -> Any:
    from joblib.externals.loky import ProcessPoolExecutor

    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(1, timeout=IDLE_SECONDS, initializer=deaf)
