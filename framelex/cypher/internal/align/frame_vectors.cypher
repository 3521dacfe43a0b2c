// Store the centroids of frames.
UNWIND $rows AS row
MATCH (frame:Frame {id: row[0]})
CALL db.create.setNodeVectorProperty(frame, 'vector', row[1])
