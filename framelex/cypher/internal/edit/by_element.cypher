// Nodes that an edge has led to.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element
RETURN element, labels(n) AS labels, n {.*, vector: null} AS properties
