// Frames that have changed since the two resources were last aligned. Run `framelex align` again to renew their scores.
WITH coalesce(COLLECT {
  MATCH (run:Run {command: 'align'}) WHERE run.resources IN [[$a, $b], [$b, $a]]
  RETURN run.inputs ORDER BY run.id DESC LIMIT 1
}[0], []) AS seen
MATCH (frame:Frame) WHERE frame.resource IN [$a, $b]
WITH seen, frame, [frame.status] + [change IN [frame.revised] WHERE change IS NOT NULL | 'revised in change ' + change]
  + COLLECT { MATCH (frame)<-[:EVOKES]-(lu) RETURN count(lu) + ' LUs, ' + sum(COUNT { (lu)<-[:OF]-() }) + ' examples' }
  + COLLECT { MATCH (frame)-[:HAS_FE]->(fe) RETURN fe.name + ' ' + coalesce(left(fe.coreType, 5), '') AS fe ORDER BY fe }
  + COLLECT {
      MATCH (frame)-[edge:!SIMILAR_TO&!ALIGNS_WITH&!REJECTED&!RENDERED_AS&!MAY_PARAPHRASE&!CONFUSED_WITH]-(other:Frame) WHERE other.resource = frame.resource
      RETURN type(edge) + CASE startNode(edge) WHEN frame THEN ' to ' ELSE ' from ' END + other.name AS edge ORDER BY edge
    } AS parts
WITH seen, frame, reduce(text = frame.key, part IN parts | text + '\n' + part) AS inputs
WHERE NOT inputs IN seen
RETURN frame.key AS frame, inputs
ORDER BY frame
