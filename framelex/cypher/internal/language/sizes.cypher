// How many frames and LUs each resource has, and whether it defines frames of its own.
MATCH (resource:Resource)
RETURN resource.key AS resource, COUNT { (resource)-[:DEFINES]->() } AS frames,
       EXISTS { (resource)-[:DEFINES]->({status: 'defined'}) } AS defined,
       COUNT { (resource)-[:DEFINES]->()<-[:EVOKES]-() } AS lus
