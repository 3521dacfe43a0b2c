// The proposed paraphrases that nobody has decided on.
MATCH (frame:Frame)-[proposal:MAY_PARAPHRASE]->(other)
WHERE ($resource IS NULL OR frame.resource = $resource) AND proposal.score >= $least
  AND NOT (frame)-[:REJECTED]-(other) AND NOT (frame)<-[:FROM|TO]-(:Paraphrase)-[:FROM|TO]->(other)
RETURN 'paraphrase' AS kind, frame.id AS start, other.id AS end, frame.key AS item, other.key AS proposal, proposal.score AS score,
       proposal {.relation, .usage, .roles, .sharedLemmas} AS measures
ORDER BY score DESC, item, proposal LIMIT $limit
