// The first annotations of some LUs.
UNWIND $lus AS id
MATCH (:LU {id: id})<-[:OF]-(annotation:Annotation)-[:IN]->(sentence) WHERE size(annotation.starts) > 0
WITH id, annotation, sentence ORDER BY annotation.id
RETURN id, count(*) AS annotations, collect([sentence.text, annotation.starts, annotation.ends])[..$limit] AS examples
