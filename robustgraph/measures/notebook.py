"""A result as HTML, for notebooks. It needs neither pandas nor matplotlib."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any

PREVIEW_ROWS = 10
# Jupyter would typeset whatever lies between two of a user's dollar signs.
NO_MATH = "tex2jax_ignore mathjax_ignore"


def as_html(summary: Sequence[str], columns: Mapping[str, Any]) -> str:
    """The findings, and folded beneath them the first rows of the table."""
    heading, *details = map(escape, summary)
    findings = "\n".join(details)
    count = max(map(len, columns.values()), default=0)
    rows = islice(zip(*columns.values(), strict=True), PREVIEW_ROWS)
    return (
        f'<div class="{NO_MATH}"><strong>{heading}</strong>'
        f'<pre style="white-space: pre-wrap">{findings}</pre>'
        f"<details><summary>{min(count, PREVIEW_ROWS)} of {count:,} rows of "
        "<code>to_pandas()</code></summary>"
        f"<table><thead>{_row('th', columns)}</thead>"
        f"<tbody>{''.join(_row('td', row) for row in rows)}</tbody></table></details></div>"
    )


def _row(tag: str, cells: Iterable[object]) -> str:
    texts = (f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells)
    return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"
