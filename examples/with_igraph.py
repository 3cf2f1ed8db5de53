"""Which resolution should I use on my igraph graph, and can I trust its communities?"""

import igraph as ig

import robustgraph as rg

g = ig.Graph.Famous("Zachary")
candidates = [rg.Clustering("leiden", resolution=value) for value in (0.25, 0.5, 1, 2)]

comparison = rg.robust(g).compare(candidates, rng=0)
print(comparison)
print(rg.robust(g).assess(method=comparison.best.clustering, rng=0))
print("Doubtful vertices:", g.vs.select(robust_confidence_lt=0.75).indices)
