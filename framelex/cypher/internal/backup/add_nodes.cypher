// Add nodes. A row is [id, labels, properties].
UNWIND $rows AS row
CREATE (n:$(row[1])) SET n = row[2]
RETURN collect(row[0]) AS old, collect(id(n)) AS new
