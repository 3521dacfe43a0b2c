// A resource's sentences with some texts.
MATCH (n:Sentence) WHERE n.resource = $resource AND n.text IN $texts
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
ORDER BY n.id
