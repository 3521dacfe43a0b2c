// The edges from a resource's items to those of other resources, real or pending.
MATCH (:Frame {resource: $resource})-[:HAS_FE|EVOKES*0..1]-(start)-[edge:ALIGNS_WITH|SIMILAR_TO|REJECTED|FITS|RENDERED_AS|AWAITS]->(end)
RETURN start.key AS start, CASE WHEN start:Frame THEN 'Frame' WHEN start:FE THEN 'FE' ELSE 'LU' END AS label,
       CASE WHEN edge:AWAITS THEN end.type ELSE type(edge) END AS type, coalesce(end.key, end.to) AS to, properties(edge) AS edge
ORDER BY label, start, type, split(to, ':')[0], edge.rank, to
