// The frame that a key names, or that its FE or LU belongs to.
MATCH (frame:Frame {key: $key}) RETURN frame.key AS key
UNION MATCH (:FE {key: $key})<-[:HAS_FE]-(frame) RETURN frame.key AS key
UNION MATCH (:LU {key: $key})-[:EVOKES]->(frame) RETURN frame.key AS key
