// Frames, LUs and FEs for a Lucene query: those named exactly so, then those with the words in their name, then the rest.
CALL db.index.fulltext.queryNodes('entries', $lucene) YIELD node, score
WHERE $resource IS NULL OR node.resource = $resource
WITH node, score, CASE
  WHEN node.words IN [$words, $words + ' ' + node.pos] OR toLower(node.lemma) = $words THEN CASE WHEN node:FE THEN 2 ELSE 0 END
  WHEN all(word IN split($words, ' ') WHERE node.words CONTAINS word) THEN CASE WHEN node:FE THEN 3 ELSE 1 END
  ELSE CASE WHEN node:FE THEN 5 ELSE 4 END
END AS closeness
ORDER BY closeness, score DESC, node.key
LIMIT $limit
RETURN node.key AS key, labels(node)[0] AS type, split(node.definition, '\n')[0] AS definition
