"""One resource over time: what its source said, what a new release says, and how two differ."""
