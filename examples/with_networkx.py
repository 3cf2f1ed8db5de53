"""Can I trust the Louvain communities that NetworkX found?"""

import networkx as nx

import robustgraph as rg

G = nx.les_miserables_graph()
communities = nx.community.louvain_communities(G, seed=0)

print(rg.robust(G).assess(communities, method="louvain", rng=0))
print(rg.robust(G).influence(rg.Modularity(communities)))
print("Valjean's confidence:", G.nodes["Valjean"]["robust_confidence"])
