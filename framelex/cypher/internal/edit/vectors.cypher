// The centroids of some nodes.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n.vector IS NOT NULL
RETURN element, n.vector AS vector
