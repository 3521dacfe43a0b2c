// Each pair of linked frames with their definitions, FEs, LUs and examples. Linked roles have one colour.
MATCH (frame:Frame {resource: $b})-[link:ALIGNS_WITH]-(counterpart:Frame {resource: $a})
WITH frame, link, counterpart ORDER BY frame.name, counterpart.name
RETURN frame.name AS frame, counterpart.name AS counterpart, link.kind AS kind,
       link {.lexicographic, .usage, .usageLow, .usageHigh, .neighbourhood, .roles, .xcl, .word2vec} AS scores,
       [pair IN [[frame, counterpart], [counterpart, frame]] | COLLECT {
         WITH pair[0] AS side, pair[1] AS facing
         WITH side, facing, COLLECT {
           MATCH (side)<-[:EVOKES]-(lu) RETURN lu ORDER BY COUNT { (lu)<-[:OF]-() } DESC, lu.name LIMIT 30
         } AS lus
         RETURN {
           key: side.key, definition: split(side.definition, '\n')[0], lus: [lu IN lus | lu.name],
           fes: COLLECT {
             MATCH (side)-[:HAS_FE]->(fe)
             WITH fe, [(fe)-[role:ALIGNS_WITH]-(other) WHERE other.key STARTS WITH facing.key + '/' |
                       [other.id, CASE startNode(role) WHEN fe THEN role.startShare ELSE role.endShare END]] AS links
             RETURN {id: fe.id, name: fe.name, core: fe.coreType STARTS WITH 'Core', share: links[0][1], linked: [l IN links | l[0]]}
             ORDER BY coalesce(fe.coreType STARTS WITH 'Core', false) DESC, fe.name
           },
           examples: COLLECT {
             UNWIND lus[..3] AS lu
             CALL (lu) { MATCH (lu)<-[:OF]-(annotation)-[:IN]->(sentence) RETURN annotation, sentence LIMIT 1 }
             RETURN {text: sentence.text, starts: annotation.starts, ends: annotation.ends, roles: [
               (annotation)-[fill:FILLS]->(fe) WHERE fill.starts IS NOT NULL AND fill.sentence IS NULL |
               {id: fe.id, name: fe.name, starts: fill.starts, ends: fill.ends}
             ]}
           }
         }
       }[0]] AS sides
