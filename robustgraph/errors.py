"""The one exception that robustgraph raises, and the checks that arguments share."""

import math
import reprlib
from collections.abc import Collection, Iterable
from itertools import islice
from numbers import Integral, Real


class RobustGraphError(ValueError):
    """A refusal. The message names the cause and the remedy.

    Examples
    --------
    >>> import robustgraph as rg
    >>> try:
    ...     rg.Eigengap(0)
    ... except rg.RobustGraphError as error:
    ...     print(error)
    k must be a whole number of at least 1, not 0
    """


def whole_number(name: str, value: object, minimum: int = 1) -> int:
    """Return `value` as an int, or refuse it."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise RobustGraphError(
            f"{name} must be a whole number of at least {minimum}, not {value!r}"
        )
    return int(value)


def real_number(
    name: str, value: object, low: float = 0.0, high: float = math.inf, *, strict: bool = False
) -> float:
    """Return `value` as a finite float from `low` to `high`; `strict` excludes both ends."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if math.isfinite(number) and (low < number < high if strict else low <= number <= high):
            return number
    wanted = f"above {low:g}" if strict else f"of at least {low:g}"
    if high < math.inf:
        wanted += f" and below {high:g}" if strict else f" and at most {high:g}"
    raise RobustGraphError(f"{name} must be a number {wanted}, not {value!r}")


def one_of(name: str, value: object, options: Collection[str]) -> str:
    """Return the option that `value` spells, in any letter case, or refuse it."""
    if isinstance(value, str) and (spelling := value.strip().lower()) in options:
        return spelling
    raise RobustGraphError(f"{name} must be one of {listed(options, most=20)}, not {value!r}")


def check_instance(name: str, value: object, kind: type, example: str) -> None:
    """Refuse a `value` that is not a `kind`."""
    if isinstance(value, type) and issubclass(value, kind):
        raise RobustGraphError(f"{name} is the class {value.__name__}; call it, as in {example}")
    if not isinstance(value, kind):
        raise RobustGraphError(
            f"{name} must be a {kind.__name__}, such as {example}, not {reprlib.repr(value)}"
        )


def listed(items: Iterable[object], most: int = 8) -> str:
    """The first few items, for a message."""
    shown = [repr(item) for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
