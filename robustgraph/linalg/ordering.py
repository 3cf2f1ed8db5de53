"""An elimination order with little fill, by approximate minimum degree.

The method is that of Amestoy, Davis and Duff (SIAM J. Matrix Anal. Appl. 17, 1996). An eliminated
node stays in the graph as an *element*, which stands for the clique among its neighbours, and
nodes with the same neighbours merge into one. The orderings in SciPy and qdldl come only with a
whole factorisation, which on a well-connected graph runs for hours; this one gives up early.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from robustgraph.arrays import Ints
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.jit import kernel

Records: TypeAlias = Any  # A NumPy record array, whose fields Numba reads as attributes.

FILL_PER_ARC = 16  # A planar mesh needs about 4; past this, the polynomial filter is faster.
FREE_FILL = 4_000_000
MOST_FILL = 100_000_000
MOST_DEGREE = 3000  # The square of this is the dense workspace of a factorisation.
SCANS_PER_FILL = 8  # Hubs are scanned again for each neighbour, however little the fill.
SCANS_PER_CALL = 30_000_000

LIVE, ELEMENT, ABSORBED, MERGED = range(4)
NONE = -1

_NODE_FIELDS = {
    "state": "LIVE, ELEMENT, ABSORBED or MERGED",
    "weight": "how many of the graph's nodes it stands for",
    "start": "where its list begins: in `links` while live, in `members` as an element",
    "length": "of that list",
    "degree": "the weight of its neighbours, or of its members",
    "outside": "the part of `degree` that is not next to the pivot",
    "seen": "the last pivot that met it",
    "parent": "the element that absorbed it, or the node that it merged into",
    "offset": "its place among the nodes of the one that it merged into",
    "next": "in its bucket: of equal degrees, or for a moment of equal signatures",
    "previous": "in its bucket",
    "signature": "a hash of its list",
    "compared": "the last comparison whose list held it",
}
NODE = np.dtype([(name, np.int32) for name in _NODE_FIELDS])
_COUNTS = "pivots", "remaining", "least_degree", "members", "fill", "scans", "comparisons"
TALLY = np.dtype([(name, np.int64) for name in _COUNTS])


class Elimination(NamedTuple):
    """The pivots in order; `members` holds each one's neighbours, and their weights then."""

    nodes: Records
    pivots: Ints
    members: Ints


def eliminate(starts: Ints, columns: Ints) -> Elimination | None:
    """Eliminate a symmetric pattern, or return None as soon as the fill proves too large."""
    size = len(starts) - 1
    most_fill = min(FREE_FILL + FILL_PER_ARC * len(columns), MOST_FILL)
    nodes = np.zeros(size, NODE)
    nodes["weight"], nodes["start"], nodes["length"] = 1, starts[:-1], np.diff(starts)
    nodes["degree"] = np.minimum(nodes["length"], size - 1)
    nodes["seen"] = nodes["parent"] = NONE
    links = columns.astype(np.int32)
    members = np.empty((most_fill + size, 2), np.int32)
    buckets, by_signature, pivots = np.full((3, size), NONE, np.int32)
    tally = np.zeros(1, TALLY)
    tally["remaining"] = size
    while tally["remaining"]:
        checkpoint()
        fits = _advance(nodes, links, members, buckets, by_signature, pivots, tally, most_fill)
        if not fits or tally["scans"] > SCANS_PER_FILL * most_fill:
            return None
    return Elimination(nodes, pivots[: tally["pivots"][0]], members[: tally["members"][0]])


@kernel
def _advance(
    nodes: Records,
    links: Ints,
    members: Ints,
    buckets: Ints,
    by_signature: Ints,
    pivots: Ints,
    tallies: Records,
    most_fill: int,
) -> bool:
    """Eliminate pivots for a fraction of a second. Returns whether the fill may still fit."""
    tally = tallies[0]
    if not tally.pivots:
        for node in range(len(nodes)):
            _file(nodes, buckets, node)
    pause = tally.scans + SCANS_PER_CALL
    while tally.remaining and tally.scans < pause:
        while buckets[tally.least_degree] == NONE:
            tally.least_degree += 1
        edges_left = tally.least_degree * tally.remaining // 2
        if tally.fill + edges_left > most_fill or tally.least_degree > MOST_DEGREE:
            return False
        pivots[tally.pivots] = pivot = buckets[tally.least_degree]
        tally.pivots += 1
        _form_element(nodes, links, members, buckets, pivot, tally.members)
        element = nodes[pivot]
        clique = members[element.start : element.start + element.length]
        tally.scans += _measure_elements(nodes, links, clique, pivot)
        _prune(nodes, links, clique, pivot)
        _merge_twins(nodes, links, clique, by_signature, tally)
        tally.remaining -= element.weight
        _refile(nodes, buckets, clique, element, tally)
        tally.members += element.length
        tally.fill += element.weight * (element.degree + (element.weight + 1) // 2)
    return True


@kernel
def _file(nodes: Records, buckets: Ints, node: int) -> None:
    head = buckets[nodes[node].degree]
    nodes[node].previous, nodes[node].next = NONE, head
    if head != NONE:
        nodes[head].previous = node
    buckets[nodes[node].degree] = node


@kernel
def _unfile(nodes: Records, buckets: Ints, node: int) -> None:
    before, after = nodes[node].previous, nodes[node].next
    if after != NONE:
        nodes[after].previous = before
    if before != NONE:
        nodes[before].next = after
    else:
        buckets[nodes[node].degree] = after


@kernel
def _form_element(
    nodes: Records, links: Ints, members: Ints, buckets: Ints, pivot: int, start: int
) -> None:
    """List the pivot's live neighbours, and absorb the elements that led to some of them."""
    element = nodes[pivot]
    _unfile(nodes, buckets, pivot)
    element.seen = pivot
    end = start
    for link in range(element.start, element.start + element.length):
        neighbour = nodes[links[link]]
        direct = neighbour.state != ELEMENT
        for place in range(1 if direct else neighbour.length):
            member = links[link] if direct else members[neighbour.start + place, 0]
            if nodes[member].state == LIVE and nodes[member].seen != pivot:
                nodes[member].seen = pivot
                _unfile(nodes, buckets, member)
                members[end, 0] = member
                end += 1
        if not direct:
            neighbour.state, neighbour.parent = ABSORBED, pivot
    element.state, element.start, element.length = ELEMENT, start, end - start


@kernel
def _measure_elements(nodes: Records, links: Ints, clique: Ints, pivot: int) -> int:
    """Find how much of each nearby element lies outside the clique. Returns the links read."""
    scans = 1
    for place in range(len(clique)):
        member = nodes[clique[place, 0]]
        scans += member.length
        for link in range(member.start, member.start + member.length):
            other = nodes[links[link]]
            if other.state == ELEMENT:
                if other.seen != pivot:
                    other.seen, other.outside = pivot, other.degree
                other.outside -= member.weight
    return scans


@kernel
def _prune(nodes: Records, links: Ints, clique: Ints, pivot: int) -> None:
    """Replace the links that the new element makes redundant by one link to it."""
    for place in range(len(clique)):
        member = nodes[clique[place, 0]]
        end, outside, signature = member.start, 0, 0
        for link in range(member.start, member.start + member.length):
            other = nodes[links[link]]
            beyond = 0
            if other.state == LIVE and other.seen != pivot:
                beyond = other.weight
            elif other.state == ELEMENT and links[link] != pivot:
                beyond = other.outside
                if not beyond:
                    other.state, other.parent = ABSORBED, pivot
            if beyond:
                outside += beyond
                signature += links[link]
                links[end] = links[link]
                end += 1
        links[end] = pivot
        member.length = end + 1 - member.start
        member.outside, member.signature = min(outside, member.degree), signature % len(nodes)
        if not outside:
            _merge(nodes, clique[place, 0], pivot)


@kernel
def _merge(nodes: Records, node: int, into: int) -> None:
    nodes[node].state, nodes[node].parent, nodes[node].offset = MERGED, into, nodes[into].weight
    nodes[into].weight += nodes[node].weight


@kernel
def _merge_twins(
    nodes: Records, links: Ints, clique: Ints, by_signature: Ints, tally: Records
) -> None:
    """Merge the members whose lists are the same."""
    for place in range(len(clique)):
        member = nodes[clique[place, 0]]
        if member.state != LIVE:
            continue
        twin = member.next = by_signature[member.signature]
        if twin != NONE:
            tally.comparisons += 1
            for link in range(member.start, member.start + member.length):
                nodes[links[link]].compared = tally.comparisons
        while twin != NONE:
            shared = 0
            for link in range(nodes[twin].start, nodes[twin].start + nodes[twin].length):
                shared += nodes[links[link]].compared == tally.comparisons
            if shared == member.length == nodes[twin].length:
                _merge(nodes, clique[place, 0], twin)
                break
            twin = nodes[twin].next
        else:
            by_signature[member.signature] = clique[place, 0]
    for place in range(len(clique)):
        by_signature[nodes[clique[place, 0]].signature] = NONE


@kernel
def _refile(nodes: Records, buckets: Ints, clique: Ints, element: Records, tally: Records) -> None:
    """Keep the members that are still live, and file them under their new degrees."""
    element.length = element.degree = 0
    for place in range(len(clique)):
        node = clique[place, 0]
        if nodes[node].state == LIVE:
            clique[element.length, 0], clique[element.length, 1] = node, nodes[node].weight
            element.length += 1
            element.degree += nodes[node].weight
    for place in range(element.length):
        member = nodes[clique[place, 0]]
        member.degree = min(member.outside + element.degree, tally.remaining) - member.weight
        tally.least_degree = min(tally.least_degree, member.degree)
        _file(nodes, buckets, clique[place, 0])
