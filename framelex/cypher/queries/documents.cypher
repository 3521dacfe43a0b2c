// The documents of a resource with their splits and sizes.
MATCH (document:Document {resource: $resource})
RETURN document.name AS document, document.split AS split, COUNT { (document)<-[:IN]-() } AS sentences,
       COUNT { (document)<-[:IN]-()<-[:IN]-(:Annotation) } AS annotations
ORDER BY document
