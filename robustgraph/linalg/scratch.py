"""Memory for the solver's large arrays."""

import math
import threading
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE = 64


class Scratch(threading.local):
    """Arrays that each thread reuses from draw to draw, since new pages cost a sixth of a draw."""

    def __init__(self) -> None:
        self._arrays: dict[tuple[str, DTypeLike], NDArray[Any]] = {}

    def array(self, name: str, shape: tuple[int, ...], dtype: DTypeLike = float) -> NDArray[Any]:
        """An array that starts on a cache line. It holds zeros, or what it held when last used."""
        array = self._arrays.get((name, dtype))
        if array is None or array.shape != shape:
            memory = np.zeros(math.prod(shape) * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
            array = np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)
            self._arrays[name, dtype] = array
        return array
