// Delete links that no longer hold.
UNWIND $edges AS id
MATCH ()-[link:ALIGNS_WITH]->() WHERE elementId(link) = id
DELETE link
