// Add edges. A row is [start, type, end, properties].
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[2]
CREATE (start)-[edge:$(row[1])]->(end) SET edge = row[3]
