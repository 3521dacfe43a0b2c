// Relations between FEs whose frames do not allow them.
MATCH (own:Frame)-[:HAS_FE]->(n)-[edge:BINDS_TO|REQUIRES|EXCLUDES]->(end)<-[:HAS_FE]-(other:Frame)
WHERE CASE WHEN edge:BINDS_TO
  THEN NOT EXISTS {
    MATCH (own)-[relation]-(other)
    WHERE type(relation) IN $relations AND coalesce(edge.relation IN [type(relation), coalesce(relation.type, '')], true)
  }
  ELSE own <> other
END
RETURN elementId(n) AS node, 'it has ' + type(edge) + ' to ' + end.key + CASE WHEN edge:BINDS_TO
  THEN ', and their frames have no ' + coalesce(toStringOrNull(edge.relation), 'relation')
  ELSE ', of another frame'
END AS detail
