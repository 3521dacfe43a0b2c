// Delete paraphrases that relations no longer license, with what they own.
MATCH (paraphrase:Paraphrase) WHERE paraphrase.id IN $ids
MATCH (paraphrase)-[:MAPS|WHEN*0..1]->(part)
DETACH DELETE part
