"""The progress bar."""

from tqdm import tqdm

# Unless asked for, a bar appears only once a run has taken this many seconds.
QUIET_SECONDS = 3.0


class ProgressBar(tqdm):  # type: ignore[type-arg]
    """Counts on standard error, and leaves neither a line nor a thread behind."""

    monitor_interval = 0

    def __init__(self, label: str, total: int | None, progress: bool | None) -> None:
        super().__init__(
            desc=label,
            total=total,
            unit=" draws",
            leave=False,
            miniters=1,
            mininterval=0.25,
            disable=progress is not None and not progress,
            delay=QUIET_SECONDS if progress is None else 0,
        )
