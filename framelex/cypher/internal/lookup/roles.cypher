// The names of a resource's FEs, each with the IDs of the FEs that have it. Only keys with one of the parts are read.
MATCH (fe:FE) WHERE fe.key STARTS WITH $resource + ':' AND any(part IN $parts WHERE toLower(fe.key) CONTAINS part)
RETURN fe.name AS name, collect(fe.id) AS ids
