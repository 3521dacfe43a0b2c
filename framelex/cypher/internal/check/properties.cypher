// Properties that are missing or of the wrong type.
CALL () {
  MATCH (n:Resource) RETURN n, [['key', n.key IS :: STRING!], ['language', n.language IS :: STRING!]] AS tests
  UNION ALL
  MATCH (n:Frame|FE|LU|SemType) WHERE NOT coalesce(n.resource IN $skipped, false)
  RETURN n, [['id', n.id IS :: INTEGER!], ['key', n.key IS :: STRING!], ['name', n.name IS :: STRING!],
             ['resource', n.resource IS :: STRING!], ['definition', n.definition IS :: STRING],
             ['status', NOT n:Frame OR n.status IS NOT NULL], ['coreType', n.coreType IS :: STRING]] AS tests
  UNION ALL
  MATCH (n:Document|Paraphrase)
  RETURN n, [['id', n.id IS :: INTEGER!], ['resource', n.resource IS :: STRING!]] AS tests
  UNION ALL
  MATCH (n:Sentence) WHERE NOT coalesce(n.resource IN $skipped, false)
    AND NOT (n.text IS :: STRING! AND n.id IS :: INTEGER! AND n.resource IS :: STRING!)
  // A sentence that a model has tagged belongs to no resource.
  WITH n, EXISTS { (n)<-[:IN]-(:Annotation) } AS annotated
  RETURN n, [['text', n.text IS :: STRING!], ['id', NOT annotated OR n.id IS :: INTEGER!],
             ['resource', NOT annotated OR n.resource IS :: STRING!]] AS tests
  UNION ALL
  MATCH (n:Annotation) WHERE NOT coalesce(n.resource IN $skipped, false)
  RETURN n, [['id', n.id IS :: INTEGER!], ['resource', n.resource IS :: STRING!],
             ['starts', n.starts IS :: LIST<INTEGER!>!], ['ends', n.ends IS :: LIST<INTEGER!>!]] AS tests
}
UNWIND [test IN tests WHERE NOT test[1] | test[0]] AS name
RETURN elementId(n) AS node,
       CASE WHEN n[name] IS NULL THEN 'it has no ' + name
            ELSE 'its ' + name + ' is of the type ' + replace(valueType(n[name]), ' NOT NULL', '') END AS detail
