"""Timings beside the best alternative, side by side in one run. docs/results.md has the results."""
