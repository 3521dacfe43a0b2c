"""Timings beside the best alternative, side by side in one run. docs/performance.md has the results."""
