"""Run the draws on a Dask cluster. For a real one, use Client("tcp://scheduler:8786")."""

import joblib
import networkx as nx
from distributed import Client, LocalCluster

import robustgraph as rg

if __name__ == "__main__":
    G = nx.planted_partition_graph(4, 100, 0.2, 0.02, seed=0)
    measure = rg.Sensitivity(rg.Eigengap(4), draws=20)

    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        result = measure(G, rng=0)

    print(result)
    print("The same as on one core:", (result.values == measure(G, rng=0, n_jobs=1).values).all())
