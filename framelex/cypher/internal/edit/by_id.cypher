// The items with some IDs. All labels count from one number, and each that has many nodes has an index.
CALL () {
  MATCH (n:Frame) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:FE) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:LU) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:SemType) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Document) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Sentence) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Annotation) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Prediction) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Paraphrase) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:RoleMapping) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:SideCondition) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Decision) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Resource) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:SourceLink) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:ImageSchema) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:PendingEdge) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Extras) WHERE n.id IN $ids RETURN n
  UNION ALL MATCH (n:Baseline) WHERE n.id IN $ids RETURN n
}
RETURN elementId(n) AS element, labels(n) AS labels, n {.*, vector: null} AS properties
