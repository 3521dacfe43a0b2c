// Frames that may span several foreign ones, since each of those suits a fifth of their examples best, and foreign frames that several may share.
CALL () {
  MATCH (frame:Frame {resource: $b})<-[:EVOKES]-(lu)-[fit:FITS {rank: 1}]->(other:Frame {resource: $a})
  WITH frame, other, sum(fit.examples) AS examples
  WHERE examples >= 5 AND examples >= 0.2 * frame.examples AND (frame)-[:SIMILAR_TO]->(other)
  WITH frame, other ORDER BY examples DESC, other.name
  WITH frame, collect(other.name) AS counterparts WHERE size(counterparts) > 1
  RETURN 'merged' AS proposed, [frame.name] AS frames, counterparts,
         COLLECT { MATCH (frame)-[link:ALIGNS_WITH]-(other {resource: $a}) RETURN DISTINCT link.kind } AS linkedAs
  UNION ALL
  MATCH (frame:Frame {resource: $b})-[:SIMILAR_TO {rank: 1}]->(other:Frame {resource: $a}) WHERE frame.examples >= 5
  WITH other, frame ORDER BY frame.name
  WITH other, collect(frame.name) AS frames WHERE size(frames) > 1
  RETURN 'split' AS proposed, frames, [other.name] AS counterparts,
         COLLECT { MATCH (other)-[link:ALIGNS_WITH]-(frame {resource: $b}) RETURN DISTINCT link.kind } AS linkedAs
}
RETURN proposed, frames, counterparts, linkedAs
ORDER BY proposed, frames
