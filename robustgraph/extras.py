"""Optional dependencies, imported on first use."""

from importlib import import_module
from typing import Any

from robustgraph.errors import RobustGraphError


def require(module: str, extra: str) -> Any:
    """Import `module`, or refuse with the command that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise RobustGraphError(
            f"this needs {package}; run `pip install {package}`, "
            f'or `pip install ".[{extra}]"` in a clone of robustgraph'
        ) from error
