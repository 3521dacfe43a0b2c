// The frames that are annotated most often in the same sentence as a frame.
MATCH (frame:Frame {key: $frame})<-[:EVOKES]-()<-[:OF]-(:Annotation)-[:IN]->(sentence)
WITH DISTINCT frame, sentence
MATCH (sentence)<-[:IN]-(:Annotation)-[:OF]->()-[:EVOKES]->(other) WHERE other <> frame
RETURN other.name AS frame, count(DISTINCT sentence) AS sentences
ORDER BY sentences DESC, frame LIMIT 30
