// The IDs of the runs whose results are in the graph.
MATCH (run:Run)
RETURN run.id AS id
