"""How kernels are compiled. Only modules that serve large graphs import this one."""

import logging
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the interpreter lock."""
    compiler = partial(
        njit,
        nogil=True,
        error_model="numpy",
        fastmath={"contract", "reassoc", "nsz"},
        no_cfunc_wrapper=True,
    )
    try:
        return cast(Function, compiler(cache=True)(function))
    except RuntimeError:  # Numba found no folder that it can write to, not even the user's own.
        return cast(Function, compiler()(function))


@cache
def _announce() -> None:
    logging.getLogger("robustgraph").warning(
        "robustgraph is compiling its solver for this machine: a few seconds, the first time only"
    )


class _Notice(event.Listener):
    """Explains the pause. Numba sends no event for a kernel that it finds in its cache."""

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith(__package__):
            _announce()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Notice())  # type: ignore[no-untyped-call]
