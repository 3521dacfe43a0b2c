// Delete the paraphrases that relations license from, to or through some frames.
MATCH (frame:Frame) WHERE frame.id IN $ids
MATCH (frame)<-[:PERSPECTIVE_ON|SUBFRAME_OF*0..1]-(near)<-[:FROM|TO]-(paraphrase:Paraphrase {origin: 'relation'})
WHERE near = frame OR paraphrase.through = frame.key
WITH DISTINCT paraphrase
MATCH (paraphrase)-[:MAPS*0..1]->(part)
DETACH DELETE part
