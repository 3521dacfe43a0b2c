// The ten linked frames that are used most alike, with their commonest LUs and an example. Pairs with five examples a side come first.
MATCH (frame:Frame {resource: $b})-[link:ALIGNS_WITH]-(counterpart:Frame {resource: $a})
WHERE link.usage IS NOT NULL
WITH frame, link, counterpart
ORDER BY link.startExamples < 5 OR link.endExamples < 5, link.usage DESC, frame.key LIMIT 10
WITH frame, link, counterpart, COLLECT {
  UNWIND [frame, counterpart] AS side
  WITH COLLECT {
    MATCH (side)<-[:EVOKES]-(lu) RETURN lu ORDER BY COUNT { (lu)<-[:OF]-() } DESC, lu.key LIMIT 5
  } AS lus
  WITH lus, lus[0] AS commonest
  RETURN {lus: [lu IN lus | lu.name], example: COLLECT {
    MATCH (commonest)<-[:OF]-(annotation:Annotation)-[:IN]->(sentence)
    WITH annotation, sentence.text AS text ORDER BY abs(size(text) - 70), annotation.id LIMIT 1
    RETURN reduce(marked = text, i IN range(size(annotation.starts) - 1, 0, -1) |
      left(marked, annotation.starts[i]) + '⟦' + substring(text, annotation.starts[i], annotation.ends[i] - annotation.starts[i])
      + '⟧' + substring(marked, annotation.ends[i]))
  }[0]}
} AS sides
RETURN frame.name AS frame, counterpart.name AS counterpart, link.kind AS kind, link.usage AS usage,
       sides[0].lus AS lus, sides[1].lus AS counterpartLus, sides[0].example AS example, sides[1].example AS counterpartExample
