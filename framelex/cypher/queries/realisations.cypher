// How each FE of a frame is realised: by grammatical function and phrase type, or as a null instantiation.
MATCH (:Frame {key: $frame})-[:HAS_FE]->(fe)<-[fill:FILLS]-(:Annotation)
RETURN fe.name AS fe, fill.gf AS gf, coalesce(fill.nullInstantiation, fill.pt) AS pt, count(*) AS count, min(fill.text) AS example
ORDER BY fe, count DESC
