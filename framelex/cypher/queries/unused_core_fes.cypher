// Core FEs that no annotation fills, in frames with twenty or more annotations.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu)
WITH frame, sum(COUNT { (lu)<-[:OF]-() }) AS annotations WHERE annotations >= 20
MATCH (frame)-[:HAS_FE]->(fe {coreType: 'Core'}) WHERE NOT (fe)<-[:FILLS]-()
RETURN frame.name AS frame, fe.name AS fe, annotations
ORDER BY annotations DESC, frame, fe
