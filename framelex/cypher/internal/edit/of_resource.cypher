// A resource's semantic types and documents, and what its source said.
MATCH (n:SemType|Document|Baseline) WHERE n.resource = $resource AND any(label IN labels(n) WHERE label IN $labels)
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
ORDER BY n.id
