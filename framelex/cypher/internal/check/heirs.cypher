// Core FEs that no FE of an heir is bound to, or named like. Core-Unexpressed ones need not be passed on.
MATCH (n:Frame {status: 'defined'})-[:INHERITS_FROM]->(parent:Frame)-[:HAS_FE]->(core:FE {coreType: 'Core'})
WHERE NOT coalesce(n.retired OR core.retired, false)
  AND NOT EXISTS { (n)-[:HAS_FE]->(fe) WHERE fe.name = core.name OR (fe)-[:BINDS_TO]->(core) }
RETURN DISTINCT elementId(n) AS node, 'it lacks ' + core.key AS detail
