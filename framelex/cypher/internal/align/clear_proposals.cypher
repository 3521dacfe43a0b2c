// Delete the candidates in one resource for the items of another, and the frames that its LUs were found to fit.
MATCH (:Frame {resource: $b})-[:HAS_FE|EVOKES*0..1]-()-[old:SIMILAR_TO|FITS]->(end) WHERE end.resource = $a
DELETE old
