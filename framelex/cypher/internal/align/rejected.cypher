// The pairs of frames, FEs and LUs that editors have ruled out.
MATCH (:Frame {resource: $b})-[:HAS_FE|EVOKES*0..1]-(start)-[:REJECTED]-(end) WHERE end.resource = $a
RETURN start.id AS start, end.id AS end
