"""Read the graph, compute, write back."""
