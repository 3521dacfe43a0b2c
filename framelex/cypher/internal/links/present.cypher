// The links and rejections between the frames, FEs and LUs of two resources.
MATCH (frame:Frame {resource: $derived})-[:HAS_FE|EVOKES*0..1]-(start)-[edge:ALIGNS_WITH|REJECTED]-(end)
WHERE end.resource = $original
RETURN CASE WHEN start:Frame THEN 'Frame' WHEN start:FE THEN 'FE' ELSE 'LU' END AS label, start.id AS start, end.id AS end,
       elementId(edge) AS edge, startNode(edge) = start AS forward, type(edge) = 'REJECTED' AS rejected,
       edge.kind AS kind, edge.origin AS origin, edge.pinned AS pinned
