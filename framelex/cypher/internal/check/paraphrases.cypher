// Paraphrases that have lost a frame, and role mappings that have lost their paraphrase or an FE of its frames.
MATCH (n:Paraphrase)
UNWIND [['FROM', COUNT { (n)-[:FROM]->() }], ['TO', COUNT { (n)-[:TO]->() }]] AS edges
WITH n, edges WHERE edges[1] <> 1
RETURN elementId(n) AS node, 'it has ' + edges[1] + ' frames (' + edges[0] + ')' AS detail
UNION ALL
MATCH (n:RoleMapping)
WHERE NOT EXISTS { (n)-[:FROM]->()<-[:HAS_FE]-()<-[:FROM]-(:Paraphrase)-[:MAPS]->(n) }
   OR NOT EXISTS { (n)-[:TO]->()<-[:HAS_FE]-()<-[:TO]-(:Paraphrase)-[:MAPS]->(n) }
RETURN elementId(n) AS node, '"' + coalesce(toStringOrNull(n.name), '') + '" does not join two FEs of a paraphrase\'s frames' AS detail
