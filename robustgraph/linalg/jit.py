"""How kernels are compiled. Only modules that serve large graphs import this one."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event

from robustgraph.interrupts import ctrl_c_held

Function = TypeVar("Function", bound=Callable[..., Any])

# Unsigned positions spare Numba its test for negative indices, but must not meet signed ones.
unsigned: Callable[[int], int] = np.uint64  # type: ignore[assignment]
ZERO, ONE, TWO, THREE, FOUR = map(unsigned, range(5))


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the interpreter lock.

    It cannot allocate, and in return its calls and slices count no references.
    """
    return _compile(function, _nrt=False, forceinline=True)


def allocating_kernel(function: Function) -> Function:
    """A `kernel` that may make arrays, or call one that does.

    It must not return an array to Python: Numba runs Python code to wrap it, and turns a pending
    Ctrl-C into a SystemError there.
    """
    return _compile(function, _nrt=True, forceinline=False)


def _compile(function: Function, **options: bool) -> Function:
    compiler = partial(
        njit,
        nogil=True,
        error_model="numpy",
        fastmath={"contract", "reassoc", "nsz"},
        no_cfunc_wrapper=True,
        **options,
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


class _Compilations(event.Listener):
    """Explains the pause, and holds Ctrl-C until the kernel in hand is compiled.

    LLVM's callbacks would swallow it. A kernel that is found in the cache sends no event, and
    Numba's lock lets only one thread compile at a time.
    """

    def __init__(self) -> None:
        self._holds: list[ExitStack] = []

    def on_start(self, compilation: Any) -> None:
        if _is_ours(compilation):
            _announce()
            self._holds.append(ExitStack())
            self._holds[-1].enter_context(ctrl_c_held())

    def on_end(self, compilation: Any) -> None:
        if _is_ours(compilation):
            self._holds.pop().close()


def _is_ours(compilation: Any) -> bool:
    return str(compilation.data["dispatcher"].py_func.__module__).startswith(f"{__package__}.")


event.register("numba:compile", _Compilations())  # type: ignore[no-untyped-call]
