// Put scores on the links between frames and between FEs. A null takes the score away.
UNWIND $rows AS row
CALL (row) {
  MATCH (start:Frame {id: row.start}) RETURN start
  UNION MATCH (start:FE {id: row.start}) RETURN start
}
MATCH (start)-[link:ALIGNS_WITH]-(end) WHERE end.id = row.end
SET link += row.scores, link.run = $run
WITH start, link, row.scores AS scores WHERE startNode(link) <> start
// An editor's link may point the other way.
SET link += {
  startExamples: scores.endExamples, endExamples: scores.startExamples, startShare: scores.endShare, endShare: scores.startShare
}
