"""The parts of a GEXF 1.3 document, as text in chunks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.gephi.columns import Column, make_columns, spelt
from robustgraph.gephi.text import distinct, escaped
from robustgraph.graphs import Adapter, EdgeWeights

# Rows a chunk: enough to hide Python's overhead, few enough to keep the text in cache.
CHUNK = 4096
# NetworkX's reader overwrites a column with one of these titles, or fails on it.
NODE_TITLES = {"label", "viz", "self", "node_for_adding"}
EDGE_TITLES = {"key", "networkx_key", "self", "u_for_edge", "v_for_edge"}
GEPHI_WEIGHT = np.finfo(np.float32)
LONGEST_NOTE = 200


def opening(adapter: Adapter, legend: list[str]) -> str:
    """The document up to its columns. Gephi reads graph attributes only as a description."""
    facts = [f"{name}: {adapter.values('graph', name)[0]}" for name in adapter.attributes("graph")]
    notes = "; ".join(note[:LONGEST_NOTE] for note in [*legend, *facts])
    plain = " ".join(notes.translate(str.maketrans('<>&"', "()+'")).split())
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">\n'
        f"<meta><creator>robustgraph</creator><description>{escaped([plain])[0]}</description>"
        "</meta>\n"
        f'<graph defaultedgetype="{"directed" if adapter.is_directed() else "undirected"}">\n'
    )


class NodeTable:
    """Each node's id, label and attributes."""

    def __init__(self, adapter: Adapter) -> None:
        # Gephi skips a node whose id is empty.
        self.ids = distinct(spelt(adapter.nodes(), "string"), reserved={""})
        self.labels = spelt(adapter.captions(), "string")
        table = {name: adapter.values("node", name) for name in adapter.attributes("node")}
        if all(label is None or isinstance(label, str) for label in table.get("label", ())):
            table.pop("label", None)
        self.columns = make_columns(table, (), NODE_TITLES)

    def elements(self, positions: Floats, sizes: Floats, colors: Floats) -> Iterator[str]:
        """The `nodes` element."""

        def parts(rows: slice) -> list[Sequence[str]]:
            named = zip(self.ids[rows], self.labels[rows], strict=True)
            placed = zip(sizes[rows].tolist(), *positions[rows].T.tolist(), strict=True)
            return [
                [f'<node id="{node}" label="{label}">' for node, label in named],
                *_attvalues(self.columns, rows),
                _color_elements(colors[rows]),
                [
                    f'<viz:size value="{size:.5g}"/>'
                    f'<viz:position x="{x}" y="{y}" z="0.0"/></node>\n'
                    for size, x, y in placed
                ],
            ]

        return _chunks("nodes", len(self.ids), parts)


class EdgeTable:
    """Each edge's ends, weight and attributes. Edges have no id, so that a column may be `id`."""

    def __init__(self, adapter: Adapter, weights: EdgeWeights) -> None:
        self.sources, self.targets = adapter.edges()
        self.copies = _earlier_copies(adapter)
        self.weights = None if weights.attribute is None else _within_gephi_range(weights.values)
        self.rescaled = self.weights is not None and self.weights is not weights.values
        names = adapter.attributes("edge")
        if weights.attribute == "weight" and not self.rescaled:
            names.remove("weight")
        self.columns = make_columns(
            {name: adapter.values("edge", name) for name in names},
            {"weight", "kind"},
            EDGE_TITLES if self.weights is None else {*EDGE_TITLES, "weight"},
        )

    def elements(self, node_ids: Sequence[str], colors: Floats | None) -> Iterator[str]:
        """The `edges` element."""
        leaving = np.array([f'<edge source="{node}"' for node in node_ids], dtype=object)
        entering = np.array([f' target="{node}"' for node in node_ids], dtype=object)
        # Gephi adds up parallel edges unless their kinds differ.
        repeats = range(1, self.copies.max(initial=0) + 1)
        kinds = np.array(["", *(f' kind="parallel {copy}"' for copy in repeats)], dtype=object)

        def parts(rows: slice) -> list[Sequence[str]]:
            tag = [leaving[self.sources[rows]].tolist(), entering[self.targets[rows]].tolist()]
            count = len(tag[0])
            if self.weights is not None:
                tag.append([f' weight="{weight}"' for weight in self.weights[rows].tolist()])
            if repeats:
                tag.append(kinds[self.copies[rows]].tolist())
            content = _attvalues(self.columns, rows)
            if colors is not None:
                content.append(_color_elements(colors[rows]))
            if not content:
                return [*tag, ["/>\n"] * count]
            return [*tag, [">"] * count, *content, ["</edge>\n"] * count]

        return _chunks("edges", len(self.sources), parts)


def declarations(element: str, columns: list[Column]) -> str:
    """The `attributes` element for nodes or for edges."""
    declared = "".join(column.declaration() for column in columns)
    return f'<attributes class="{element}">\n{declared}</attributes>\n' if columns else ""


def _chunks(tag: str, count: int, parts: Callable[[slice], list[Sequence[str]]]) -> Iterator[str]:
    yield f'<{tag} count="{count}">\n'
    for start in range(0, count, CHUNK):
        yield "".join(chain.from_iterable(zip(*parts(slice(start, start + CHUNK)), strict=True)))
    yield f"</{tag}>\n"


def _attvalues(columns: list[Column], rows: slice) -> list[Sequence[str]]:
    cells = [column.cells(rows) for column in columns]
    if not cells:
        return []
    return [["<attvalues>"] * len(cells[0]), *cells, ["</attvalues>"] * len(cells[0])]


def _color_elements(colors: Floats) -> list[str]:
    codes = np.round(255 * colors).astype(int) @ [1 << 16, 1 << 8, 1]
    used, choice = np.unique(codes, return_inverse=True)
    elements = [
        f'<viz:color r="{code >> 16}" g="{code >> 8 & 255}" b="{code & 255}"/>'
        for code in used.tolist()
    ]
    return list(map(elements.__getitem__, choice.tolist()))


def _earlier_copies(adapter: Adapter) -> Ints:
    """How many parallel edges come before each edge."""
    sources, targets = adapter.edges()
    if not adapter.is_directed():
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    pairs = sources.astype(np.int64) * len(adapter.nodes()) + targets
    order = np.argsort(pairs, kind="stable")
    copies = np.empty(len(pairs), np.int64)
    copies[order] = np.arange(len(pairs)) - np.searchsorted(pairs[order], pairs[order])
    return copies


def _within_gephi_range(weights: Floats) -> Floats:
    """The weights, or their shares of the largest if Gephi would read one as 0 or infinite."""
    positive = weights[weights > 0]
    if ((positive >= float(GEPHI_WEIGHT.tiny)) & (positive <= float(GEPHI_WEIGHT.max))).all():
        return weights
    return np.where(weights > 0, np.maximum(weights / positive.max(), GEPHI_WEIGHT.tiny), 0)
