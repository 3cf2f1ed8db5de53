"""Attributes as typed GEXF columns."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from robustgraph.gephi.text import distinct, escaped
from robustgraph.graphs.adapter import is_blank

# Gephi or Gephi Lite drops the values of a column with one of these ids.
RESERVED_IDS = {"id", "label", "timeset", "x", "y", "z", "size", "color"}
NON_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
LARGEST_LONG = 2**63 - 1
LARGEST_EXACT_INTEGER = 2**53


class Column(NamedTuple):
    """One attribute: its GEXF id, title and type, and its values with None where absent."""

    id: str
    title: str
    type: str
    values: Sequence[Any]

    def declaration(self) -> str:
        """The element that announces the column."""
        return f'<attribute id="{self.id}" title="{self.title}" type="{self.type}"/>\n'

    def cells(self, rows: slice) -> list[str]:
        """The `attvalue` element of each of the rows, or nothing where it has no value."""
        values = self.values[rows]
        texts = spelt([value for value in values if value is not None], self.type)
        opening = f'<attvalue for="{self.id}" value="'
        cells = [f'{opening}{text}"/>' for text in texts]
        if len(cells) == len(values):
            return cells
        present = iter(cells)
        return ["" if value is None else next(present) for value in values]


def make_columns(
    table: Mapping[Hashable, Sequence[Any]],
    reserved_ids: Collection[str],
    reserved_titles: Collection[str],
) -> list[Column]:
    """A column for each attribute, with an id and a title that clash with no other."""
    titles = distinct(escaped([str(name) for name in table]), reserved_titles)
    ids = distinct((_column_id(str(name)) for name in table), {*RESERVED_IDS, *reserved_ids})
    return [
        Column(column_id, title, *typed(values))
        for column_id, title, values in zip(ids, titles, table.values(), strict=True)
    ]


def typed(values: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    """The GEXF type that holds all the values, and the values with None for empty cells."""
    kinds = set(map(type, values)) - {type(None)}
    if not kinds <= {str} and not _all_are(kinds, Real | Decimal):
        values = [None if _is_gap(value) else value for value in values]
        kinds = set(map(type, values)) - {type(None)}
    if kinds and kinds <= {bool, np.bool_}:
        return "boolean", values
    if not kinds or bool in kinds or not _all_are(kinds, Real | Decimal):
        return "string", values
    whole = {kind for kind in kinds if issubclass(kind, Integral)}
    integers = [value for value in values if type(value) in whole] if whole else []
    largest = max(map(abs, map(int, integers)), default=0)
    if whole == kinds:
        return "long" if largest <= LARGEST_LONG else "string", values
    return "double" if largest <= LARGEST_EXACT_INTEGER else "string", values


def spelt(values: Sequence[Any], gexf_type: str) -> Sequence[str]:
    """Each value as Gephi's parser for that type wants it."""
    if gexf_type == "boolean":
        return ["true" if value else "false" for value in values]
    if gexf_type == "long":
        return list(map(str, map(int, values)))
    if gexf_type == "double":
        texts = list(map(repr, map(float, values)))
        return list(map(NON_FINITE.get, texts, texts))
    # NumPy abbreviates a long array.
    return escaped([str(item.tolist() if type(item) is np.ndarray else item) for item in values])


def _all_are(kinds: set[type], wanted: Any) -> bool:
    # NumPy files its durations under the integers.
    return all(issubclass(kind, wanted) and kind is not np.timedelta64 for kind in kinds)


def _is_gap(value: object) -> bool:
    return not isinstance(value, str) and is_blank(value)


def _column_id(name: str) -> str:
    """Lower-case ASCII that starts with a letter: Gephi Lite takes a number for no id at all."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "_".join(re.findall("[a-z0-9]+", letters))
    return words if words[:1].isalpha() else f"column_{words}".rstrip("_")
