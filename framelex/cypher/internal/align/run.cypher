// Record a job in place of its last run on the same two resources in the same order.
MERGE (run:Run {command: $command, resources: [$a, $b]})
SET run += $properties, run.time = datetime()
