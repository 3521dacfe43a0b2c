// The names of a resource's FEs, each with the IDs of the FEs that have it.
MATCH (:Frame {resource: $resource})-[:HAS_FE]->(fe)
RETURN fe.name AS name, collect(fe.id) AS ids
