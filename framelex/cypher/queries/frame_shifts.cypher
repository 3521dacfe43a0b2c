// In parallel text, the frames that were rendered by another frame, the commonest first.
MATCH (frame:Frame)<-[:EVOKES]-()<-[:OF]-(source)<-[:RENDERS]-(translation)-[:OF]->()-[:EVOKES]->(rendering)
WHERE [frame.resource, rendering.resource] IN [[$a, $b], [$b, $a]]
  AND frame.name <> rendering.name AND NOT (frame)-[:ALIGNS_WITH]-(rendering)
WITH frame, rendering, source.target + ' → ' + translation.target AS words ORDER BY words
RETURN frame.name AS frame, rendering.name AS renderedAs, count(*) AS count, collect(DISTINCT words)[..3] AS words
ORDER BY count DESC, frame, renderedAs
