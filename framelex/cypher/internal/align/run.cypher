// Record an alignment in place of the last one of the same two resources in the same order.
MERGE (run:Run {command: 'align', resources: [$a, $b]})
SET run += $properties, run.time = datetime()
