// A resource's semantic types and documents, and what its source said.
CALL () { MATCH (n:SemType) RETURN n UNION ALL MATCH (n:Document) RETURN n UNION ALL MATCH (n:Baseline) RETURN n }
WITH n WHERE n.resource = $resource AND any(label IN labels(n) WHERE label IN $labels)
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
ORDER BY n.id
