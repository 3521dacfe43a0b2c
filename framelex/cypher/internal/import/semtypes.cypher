// Add semantic types.
UNWIND $rows AS row
CREATE (type:SemType) SET type = row.properties
