// Delete nodes. One that still has an edge fails the transaction.
UNWIND $rows AS element
MATCH (n) WHERE elementId(n) = element
DELETE n
