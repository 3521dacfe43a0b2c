// The decisions on predicted annotations that have some digests.
MATCH (n:Decision) WHERE n.digest IN $digests
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
