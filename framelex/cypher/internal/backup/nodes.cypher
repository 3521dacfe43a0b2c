// Every node. Unlike elementId, id is a number, so a restore needs few bytes to remember each.
MATCH (n)
RETURN id(n) AS id, labels(n) AS labels, properties(n) AS properties
