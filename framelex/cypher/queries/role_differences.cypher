// Linked FEs of which one is overt much more often than the other, in frames with ten or more examples a side.
MATCH (frame:Frame {resource: $b})-[:HAS_FE]->(fe)-[link:ALIGNS_WITH]-(other)<-[:HAS_FE]-(counterpart:Frame {resource: $a})
WHERE frame.examples >= 10 AND counterpart.examples >= 10 AND abs(link.startShare - link.endShare) >= 0.3
WITH frame, fe, counterpart, link, startNode(link) = fe AS derived
RETURN frame.name AS frame, counterpart.name AS counterpart, fe.name AS fe,
       CASE WHEN derived THEN link.startShare ELSE link.endShare END AS overt,
       CASE WHEN derived THEN link.endShare ELSE link.startShare END AS overtInCounterpart, link.usage AS fillerUsage
ORDER BY abs(overt - overtInCounterpart) DESC, frame, fe LIMIT 200
