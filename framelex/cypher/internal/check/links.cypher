// Links that stay within a resource, or that join a pair which is also rejected.
MATCH (n)-[:ALIGNS_WITH]->(end) WHERE n.resource = end.resource OR (n)-[:REJECTED]-(end)
RETURN elementId(n) AS node,
       'it is linked to ' + end.key + CASE n.resource WHEN end.resource THEN ', of its own resource' ELSE ', which is also rejected' END AS detail
