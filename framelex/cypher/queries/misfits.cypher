// LUs with five or more examples that fit another foreign frame better than their own frame's counterpart, the widest gap first.
MATCH (frame:Frame {resource: $b})<-[:EVOKES]-(lu)-[best:FITS {rank: 1}]->(better:Frame {resource: $a})
WHERE best.examples >= 5 AND NOT (frame)-[:ALIGNS_WITH]-(better)
MATCH (lu)-[own:FITS]->(counterpart:Frame {resource: $a})-[:ALIGNS_WITH]-(frame)
RETURN lu.name AS lu, frame.name AS frame, counterpart.name AS counterpart, own.usage AS fit, own.rank AS rank,
       better.name AS betterFrame, best.usage AS betterFit, best.examples AS examples
ORDER BY betterFit - fit DESC, lu LIMIT 200
