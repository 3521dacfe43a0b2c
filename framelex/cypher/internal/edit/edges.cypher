// The edges of some nodes, of some types or of all. What relations license is derived anew, and is left out.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element
// Without this barrier, a plan that is made during a first import reads every edge for each node.
WITH n SKIP 0
MATCH (n)-[edge]-(other) WHERE $types IS NULL OR type(edge) IN $types
WITH edge, other
WHERE CASE WHEN edge:FROM|TO THEN NOT EXISTS { (other)<-[:MAPS*0..1]-(:Paraphrase {origin: 'relation'}) } ELSE true END
RETURN elementId(edge) AS element, elementId(startNode(edge)) AS start, type(edge) AS type, elementId(endNode(edge)) AS end,
       properties(edge) AS properties
