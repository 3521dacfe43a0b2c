// Add the runs that an export names. The other resource's export may have brought one already.
UNWIND $rows AS row
MERGE (run:Run {command: row.command, resources: row.resources})
ON CREATE SET run += row, run.time = datetime(row.time)
