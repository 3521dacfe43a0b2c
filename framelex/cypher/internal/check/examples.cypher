// The annotations of each of a resource's LUs, but for those of dummy frames.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu:LU) WHERE frame.status <> 'dummy' AND COUNT { (lu)<-[:OF]-() } > 0
WITH frame, lu ORDER BY frame.id, lu.id
RETURN frame.id AS frame, frame.name AS name, lu.key AS lu, lu.lemma AS lemma,
       [(lu)<-[:OF]-(n:Annotation)-[:IN]->(sentence)
        WHERE n.starts IS :: LIST<INTEGER!>! AND n.ends IS :: LIST<INTEGER!>! AND sentence.text IS :: STRING! |
        [elementId(n), sentence.text, n.starts, n.ends]] AS examples
