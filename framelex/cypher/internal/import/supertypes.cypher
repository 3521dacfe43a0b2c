// Put semantic types under their supertypes.
UNWIND $rows AS row
MATCH (type:SemType {key: row.start}), (super:SemType {key: row.end})
CREATE (type)-[:SUBTYPE_OF]->(super)
