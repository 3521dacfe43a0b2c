// The edges of some types, in which to look for cycles.
MATCH (start:Frame|SemType)-[edge]->(end) WHERE type(edge) IN $types
RETURN type(edge) AS type, elementId(start) AS start, elementId(end) AS end, coalesce(toStringOrNull(start.name), '?') AS name
