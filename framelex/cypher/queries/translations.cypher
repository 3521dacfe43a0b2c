// The LUs of a frame with their translations in other resources: those that hold, and those that the model proposes.
MATCH (:Frame {key: $frame})<-[:EVOKES]-(lu)-[edge:ALIGNS_WITH|SIMILAR_TO]-(other)
RETURN lu.name AS lu, other.key AS translation, other.language AS language, type(edge) = 'ALIGNS_WITH' AS asserted, edge.score AS score
ORDER BY lu, language, asserted DESC, score DESC
