"""The NetworkX and igraph adapters, which robustgraph loads through entry points."""
