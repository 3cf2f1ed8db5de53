"""Ctrl-C for worker threads. Python delivers the signal to the main thread alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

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
