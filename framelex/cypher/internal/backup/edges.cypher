// Every edge. A row for each start is much faster to fetch than one for each edge.
MATCH (n)
WITH [(n)-[edge]->(end) | [id(n), type(edge), id(end), properties(edge)]] AS edges
WHERE size(edges) > 0
RETURN edges
