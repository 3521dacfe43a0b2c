// Delete edges. A row is [start, edges]: from its start, an edge is found at once whatever the planner expects.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
WITH start, row SKIP 0
MATCH (start)-[edge]->() WHERE elementId(edge) IN row[1]
DELETE edge
