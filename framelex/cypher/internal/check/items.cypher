// What to call the nodes that the rules have found, and whose they are.
UNWIND $nodes AS node
MATCH (n) WHERE elementId(n) = node
RETURN node,
       coalesce(toStringOrNull(n.key), coalesce(labels(n)[0], 'Node') + ' ' + coalesce(toStringOrNull(n.id), node)) AS item,
       toStringOrNull(CASE
         WHEN n:Resource THEN n.key
         WHEN n:RoleMapping|SideCondition THEN [(n)<-[:MAPS|WHEN]-(paraphrase) | paraphrase.resource][0]
         ELSE n.resource
       END) AS resource
