"""The experiments of reproduce_papers.py. Each prints its numbers and returns any figure."""
