"""The parts of speed.py: graphs, baselines, and the rows that compare them with robustgraph."""
