// The pairs of frames that editors have ruled out.
MATCH (start:Frame {resource: $b})-[:REJECTED]-(end:Frame {resource: $a})
RETURN start.id AS start, end.id AS end
