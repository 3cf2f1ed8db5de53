"""Write two Gephi files of Les Miserables: one of its communities, and one of influence."""

import networkx as nx

import robustgraph as rg

robust = rg.robust(nx.les_miserables_graph())

robust.stability(rng=0)
print(robust.to_gephi("communities.gexf", size_by="doubt"))

robust.influence(rg.WCut("robust_community"))
print(robust.to_gephi("influence.gexf", color_by="influence"))
