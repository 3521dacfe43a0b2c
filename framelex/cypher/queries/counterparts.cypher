// A frame's counterparts in every resource: linked to it, or through two "same" links.
MATCH (frame:Frame {key: $frame})
CALL (frame) {
  MATCH (frame)-[link:ALIGNS_WITH]-(other) RETURN other, link.kind AS kind, null AS through
  UNION
  MATCH (frame)-[:ALIGNS_WITH {kind: 'same'}]-(middle)-[:ALIGNS_WITH {kind: 'same'}]-(other)
  WHERE other.resource <> frame.resource AND NOT (frame)-[:ALIGNS_WITH|REJECTED]-(other)
  RETURN other, 'same' AS kind, min(middle.key) AS through
}
RETURN other.key AS counterpart, other.language AS language, kind, through,
       2 * vector.similarity.cosine(frame.vector, other.vector) - 1 AS usage,
       COLLECT { MATCH (other)<-[:EVOKES]-(lu) RETURN lu.name ORDER BY COUNT { (lu)<-[:OF]-() } DESC, lu.name LIMIT 8 } AS lus
ORDER BY counterpart
