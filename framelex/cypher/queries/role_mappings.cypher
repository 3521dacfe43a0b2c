// Which FEs of related frames each FE of a frame is bound to.
MATCH (:Frame {key: $frame})-[:HAS_FE]->(fe)-[binding:BINDS_TO]-(other)
RETURN startNode(binding).key AS fe, binding.relation AS relation, endNode(binding).key AS boundTo
ORDER BY relation, fe, boundTo
