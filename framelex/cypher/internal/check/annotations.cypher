// Annotations that repeat an earlier one: the same LU on the same words of one sentence, with the same roles.
MATCH (sentence:Sentence) WHERE COUNT { (sentence)<-[:IN]-() } > 1 AND NOT coalesce(sentence.resource IN $skipped, false)
MATCH (sentence)<-[:IN]-(n:Annotation)-[:OF]->(lu)
WITH sentence, lu, n.starts AS starts, n.ends AS ends, collect(n) AS alike WHERE size(alike) > 1
UNWIND alike AS n
WITH sentence, lu, starts, ends, n, COLLECT {
  MATCH (n)-[fill:FILLS]->(fe) RETURN [elementId(fe), fill.starts, fill.ends, fill.nullInstantiation] AS role ORDER BY role
} AS roles ORDER BY n.id
WITH sentence, lu, starts, ends, roles, collect(DISTINCT n) AS same
UNWIND same[1..] AS n
RETURN elementId(n) AS node, 'it repeats Annotation ' + same[0].id + ' of ' + lu.key AS detail
