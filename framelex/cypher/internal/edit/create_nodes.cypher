// Add nodes. A row is [labels, properties].
UNWIND $rows AS row
CREATE (n:$(row[0])) SET n = row[1]
RETURN n.id AS id, elementId(n) AS element
