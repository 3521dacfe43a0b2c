// Put scores on links. A null takes the score away.
UNWIND $rows AS row
MATCH (start:Frame {id: row.start})-[link:ALIGNS_WITH]-(:Frame {id: row.end})
SET link += row.scores, link.run = $run
WITH start, link WHERE startNode(link) <> start
// An editor's link may point the other way.
SET link += {startExamples: link.endExamples, endExamples: link.startExamples}
