// A resource's documents.
MATCH (document:Document {resource: $resource})
RETURN properties(document) AS document
