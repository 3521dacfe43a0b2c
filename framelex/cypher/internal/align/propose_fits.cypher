// Say how well LUs fit frames of another resource.
UNWIND $rows AS row
MATCH (start:LU {id: row.start}), (end:Frame {id: row.end})
CREATE (start)-[fit:FITS]->(end)
SET fit = row.scores, fit.run = $run
