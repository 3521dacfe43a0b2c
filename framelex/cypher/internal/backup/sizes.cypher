// The number of nodes and of edges.
RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges
