// How well each LU of a frame fits the frames of other resources: its frame's counterparts, and the best of all.
MATCH (frame:Frame {key: $frame})<-[:EVOKES]-(lu)-[fit:FITS]->(other)
RETURN lu.name AS lu, other.key AS foreignFrame, EXISTS { (frame)-[:ALIGNS_WITH]-(other) } AS linked, fit.usage AS fit,
       fit.rank AS rank, fit.examples AS examples
ORDER BY lu, other.resource, rank
