// Frames with their FEs, LUs and relations, as lists in the order of the fields in lexicon/items.py.
// A borrowed frame and its FEs show the definitions of the resource that they are based on.
UNWIND $keys AS key
MATCH (resource:Resource)-[:DEFINES]->(frame:Frame {key: key})
WITH frame, CASE frame.status WHEN 'borrowed' THEN resource.basedOn END AS base
RETURN [
  frame.id, frame.key, frame.name, frame.resource,
  coalesce(frame.definition, [(frame)-[:ALIGNS_WITH {kind: 'same'}]-(o) WHERE o.resource = base | o.definition][0]),
  frame.sourceId, [(frame)-[:HAS_SEMTYPE]->(type) | type.name],
  CASE WHEN base IS NOT NULL THEN frame {.retired, .definition} WHEN frame.retired THEN {retired: true} ELSE {} END,
  frame.language, frame.status
] AS frame,
COLLECT {
  MATCH (frame)-[:HAS_FE]->(fe)
  WITH fe, CASE WHEN base IS NULL THEN null ELSE [(fe)-[:ALIGNS_WITH]-(o) WHERE o.resource = base | o][0] END AS lender
  RETURN [
    [fe.id, fe.key, fe.name, fe.resource, coalesce(fe.definition, lender.definition), fe.sourceId,
     [(fe)-[:HAS_SEMTYPE]->(type) | type.name],
     CASE WHEN base IS NOT NULL THEN fe {.retired, .definition, .coreType} WHEN fe.retired THEN {retired: true} ELSE {} END],
    [coalesce(fe.coreType, lender.coreType), coalesce(fe.coreSets, []), [(fe)-[:REQUIRES]->(o) | o.name],
     [(fe)-[:EXCLUDES]->(o) | o.name]]
  ] ORDER BY fe.id
} AS fes,
COLLECT {
  MATCH (frame)<-[:EVOKES]-(lu)
  RETURN [
    [lu.id, lu.key, lu.name, lu.resource, lu.definition, lu.sourceId, [(lu)-[:HAS_SEMTYPE]->(type) | type.name],
     CASE WHEN coalesce(lu.retired, lu.polarity, lu.incorporatedFE) IS NULL THEN {} ELSE lu {.retired, .polarity, .incorporatedFE} END],
    [lu.language, lu.lemma, lu.pos, lu.status, coalesce(lu.lexemes, []), COUNT { (lu)<-[:OF]-() }]
  ] ORDER BY lu.words, lu.key
} AS lus,
COLLECT {
  MATCH (frame)-[edge:INHERITS_FROM|USES|SUBFRAME_OF|PERSPECTIVE_ON|PRECEDES|CAUSATIVE_OF|INCHOATIVE_OF|SEE_ALSO
                      |METAPHOR_OF|REFRAMED_FROM|RELATED_TO]-()
  WITH [startNode(edge).key, coalesce(edge.type, type(edge)), endNode(edge).key] AS relation
  RETURN relation ORDER BY relation[0] <> frame.key, relation[1], relation
} AS relations
