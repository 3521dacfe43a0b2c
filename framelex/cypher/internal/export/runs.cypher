// Some runs.
MATCH (run:Run) WHERE run.id IN $ids
RETURN run {.*, time: toString(run.time)} AS run
