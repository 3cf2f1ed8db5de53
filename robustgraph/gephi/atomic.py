"""A file that appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from robustgraph.errors import RobustGraphError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Yield a text stream, whose contents take the place of `path` if the block succeeds."""
    try:
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        # A file made inside a temporary folder gets ordinary permissions, unlike a temporary file.
        with TemporaryDirectory(dir=target.parent, prefix=".robustgraph-") as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8", newline="\n") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise RobustGraphError(
            f"cannot write {str(path)!r}: {error.strerror or error}; "
            "choose a file in a folder that exists and that you may write to"
        ) from error


def _check_replaceable(target: Path) -> None:
    """Renaming would go ahead over a device or a read-only file."""
    if not target.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {str(target.parent)!r}")
    if target.exists() and not target.is_file():
        raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
