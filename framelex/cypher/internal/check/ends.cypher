// Edges of framelex's types whose ends have none of the pairs of labels in $ends.
MATCH (n) WHERE NOT coalesce(n.resource IN $skipped, false)
MATCH (n)-[edge]->(end)
WHERE CASE type(edge)
  // Nine edges in ten are of these types, and a plain test of a label is fastest.
  WHEN 'FILLS' THEN NOT (n:Annotation AND end:FE)
  WHEN 'OF' THEN NOT (n:Annotation AND end:LU)
  WHEN 'IN' THEN NOT (n:Annotation|Prediction AND end:Sentence OR n:Sentence AND end:Document)
  ELSE none(pair IN $ends[type(edge)] WHERE pair[0] IN labels(n) AND pair[1] IN labels(end))
END
RETURN elementId(n) AS node,
       'it has ' + type(edge) + ' to ' + coalesce(labels(end)[0], 'a node') + ' ' + coalesce(toStringOrNull(end.key), toStringOrNull(end.id), '') AS detail
