// The frames that a lemma evokes, in any resource.
MATCH (lu:LU {lemma: $lemma})-[:EVOKES]->(frame)
RETURN frame.key AS frame, lu.name AS lu, COUNT { (lu)<-[:OF]-() } AS annotations, lu.definition AS definition
ORDER BY split(frame, ':')[0], annotations DESC, frame
