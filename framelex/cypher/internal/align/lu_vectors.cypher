// Store the centroids of LUs.
UNWIND $rows AS row
MATCH (lu:LU {id: row[0]})
CALL db.create.setNodeVectorProperty(lu, 'vector', row[1])
