import math
from decimal import Decimal

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from lxml import etree

from tests.gephi.readers import annotated, assert_valid, export, read_in_gephi_lite

# What is stored, the type that Gephi needs, and what must come back.
COLUMNS = {
    "mixed": ([0, 0.5, 1.5], "double", [0.0, 0.5, 1.5]),
    "precise": ([np.float64(1 / 3), 1e-50, np.float32(0.5)], "double", [1 / 3, 1e-50, 0.5]),
    "decimal": ([Decimal("0.25"), 1, None], "double", [0.25, 1.0, None]),
    "wide": ([np.int64(2**40), -1, np.uint8(3)], "long", [2**40, -1, 3]),
    "huge": ([2**70, 1, 2], "string", [str(2**70), "1", "2"]),
    "inexact": ([2**60 + 1, 0.5, None], "string", [str(2**60 + 1), "0.5", None]),
    "infinite": ([math.inf, -math.inf, 1], "double", [math.inf, -math.inf, 1.0]),
    "flags": ([np.True_, False, None], "boolean", [True, False, None]),
    "flagged": ([True, 2, 3], "string", ["True", "2", "3"]),
    "lists": ([[1, 2], np.arange(2), {"a": 1}], "string", ["[1, 2]", "[0, 1]", "{'a': 1}"]),
    "cells": (["nan", math.nan, pd.NA], "string", ["nan", None, None]),
    "nullable": ([1, pd.NA, 2], "long", [1, None, 2]),
    "empty": ([None, None, None], "string", [None, None, None]),
}
CLASHING = [
    "id",
    "pid",
    "start",
    "type",
    "timeset",
    "size",
    "Size",
    "color",
    "kind",
    "7",
    "é",
    "名",
]


def triangle(library, columns):
    graph = annotated(nx.DiGraph([(0, 1), (1, 2), (2, 0)]))
    for name, values in columns.items():
        nx.set_node_attributes(graph, dict(enumerate(values)), name)
        nx.set_edge_attributes(graph, dict(zip(graph.edges, values, strict=True)), name)
    return graph if library == "networkx" else ig.Graph.from_networkx(graph)


def declared(path, element):
    found = etree.parse(path).findall(f".//{{*}}attributes[@class='{element}']/{{*}}attribute")
    return {column.get("title"): column.attrib for column in found}


def read_by_networkx(path):
    graph = nx.read_gexf(path)
    return {"node": [*graph.nodes.values()], "edge": [*graph.edges.values()]}


def read_by_gephi_lite(path):
    (graph,) = read_in_gephi_lite(path)
    rows = {}
    for element in ("node", "edge"):
        titles = {column["id"]: title for title, column in declared(path, element).items()}
        rows[element] = [
            {titles[key]: value for key, value in item["attributes"].items() if key in titles}
            for item in graph[f"{element}s"]
        ]
    return rows


@pytest.fixture(params=["networkx", "igraph"])
def path(request, tmp_path):
    columns = {name: stored for name, (stored, _, _) in COLUMNS.items()}
    columns |= {name: [7, 7, place] for place, name in enumerate(CLASHING)}
    return export(triangle(request.param, columns), tmp_path)


def test_passes_the_schema(path):
    assert_valid(path)


@pytest.mark.parametrize("element", ["node", "edge"])
def test_a_column_is_typed_from_all_its_values(path, element):
    types = {name: declared(path, element)[name]["type"] for name in COLUMNS}
    assert types == {name: gexf_type for name, (_, gexf_type, _) in COLUMNS.items()}


@pytest.mark.parametrize("read", [read_by_networkx, read_by_gephi_lite])
def test_values_come_back(path, read):
    expected = {name: back for name, (_, _, back) in COLUMNS.items()}
    expected |= {name: [7, 7, place] for place, name in enumerate(CLASHING)}
    for rows in read(path).values():
        assert {name: [row.get(name) for row in rows] for name in expected} == expected


def test_ids_are_distinct_lower_case_ascii_and_not_reserved(path):
    ids = [column["id"] for column in declared(path, "edge").values()]
    assert len(set(ids)) == len(ids)
    assert all(name.isascii() and name.islower() and name[0].isalpha() for name in ids)
    assert not {"id", "label", "timeset", "weight", "size", "color", "kind"} & set(ids)
    assert declared(path, "node")["robust_influence_wcut"]["id"] == "robust_influence_wcut"


def test_non_finite_numbers_are_spelt_as_java_reads_them(tmp_path):
    graph = triangle("networkx", {"score": [math.nan, math.inf, -math.inf]})
    cells = etree.parse(export(graph, tmp_path)).findall(".//{*}node//{*}attvalue[@for='score']")
    assert [cell.get("value") for cell in cells] == ["NaN", "Infinity", "-Infinity"]


def test_titles_that_networkx_would_lose_get_a_suffix(tmp_path):
    columns = {"key": [1, 2, 3], "label": [4, 5, 6], 1: [7, 8, 9], "1": ["a", "b", "c"]}
    rows = read_by_networkx(export(triangle("networkx", columns), tmp_path))
    assert [row["key_2"] for row in rows["edge"]] == [1, 2, 3]
    assert (rows["node"][0]["label"], rows["node"][0]["label_2"]) == ("4", 4)
    assert (rows["node"][0]["1"], rows["node"][0]["1_2"]) == (7, "a")
