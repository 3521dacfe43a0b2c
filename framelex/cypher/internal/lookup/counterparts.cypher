// The links and the candidates of a frame, FE or LU, as lists in the order of the fields in lexicon/items.py.
CALL () {
  MATCH (item:Frame {id: $id}) RETURN item
  UNION MATCH (item:FE {id: $id}) RETURN item
  UNION MATCH (item:LU {id: $id}) RETURN item
}
MATCH (item)-[edge:ALIGNS_WITH|SIMILAR_TO]-(other)
WITH other, edge, startNode(edge) = item AS outgoing
WHERE outgoing OR edge:ALIGNS_WITH
WITH other, edge, outgoing ORDER BY other.resource, edge.rank, other.key
RETURN other.key AS other, CASE WHEN other:Frame THEN other.key ELSE [(other)-[:HAS_FE|EVOKES]-(frame) | frame.key][0] END AS frame,
       CASE WHEN edge:ALIGNS_WITH THEN
         [edge.kind, edge.origin, outgoing, edge.lexicographic, edge.usage]
         + CASE WHEN outgoing THEN [edge.startExamples, edge.endExamples] ELSE [edge.endExamples, edge.startExamples] END
       END AS link,
       CASE WHEN edge:SIMILAR_TO THEN [edge.rank, edge.score, edge.usage] END AS candidate
