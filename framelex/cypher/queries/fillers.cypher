// The commonest fillers of each FE of a frame.
MATCH (:Frame {key: $frame})-[:HAS_FE]->(fe)<-[fill:FILLS]-(:Annotation) WHERE fill.text IS NOT NULL
WITH fe, toLower(fill.text) AS filler, count(*) AS count ORDER BY count DESC, filler
RETURN fe.name AS fe, sum(count) AS count, collect(filler)[..10] AS fillers
ORDER BY count DESC, fe
