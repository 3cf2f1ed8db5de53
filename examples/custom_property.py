"""How robust is a number that robustgraph does not have? Here, a PageRank and a degree share."""

import networkx as nx

import robustgraph as rg


def rank_of_valjean(graph: "nx.Graph[str]") -> float:
    # Finite differences magnify the error of an iteration, so it must run to convergence.
    return nx.pagerank(graph, weight="weight", tol=1e-14, max_iter=1000)["Valjean"]


class Concentration(rg.GraphProperty):
    """The chance that two units of weight leave the same node. A subclass skips the graph copy."""

    def value(self, network: rg.Network) -> float:
        shares = network.degrees / network.degrees.sum()
        return float(shares @ shares)


robust = rg.robust(nx.les_miserables_graph())
print(robust.influence(rg.CustomProperty(rank_of_valjean, name="PageRank", better="higher")))

point = robust.breakdown_point(Concentration(), rg.Asymmetric(rg.Gamma()), rng=0)
lower, upper = point.interval
print(f"The concentration holds up to a sigma between {lower:.2f} and {upper:.2f}.")
