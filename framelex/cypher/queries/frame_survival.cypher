// In parallel text, how often an annotation's translation evokes the same frame: one that is linked to it or has its name.
MATCH (frame:Frame)-[rendered:RENDERED_AS]->(rendering) WHERE [frame.resource, rendering.resource] IN [[$a, $b], [$b, $a]]
WITH rendered.count AS count, frame.name = rendering.name OR EXISTS { (frame)-[:ALIGNS_WITH]-(rendering) } AS same
WITH sum(count) AS aligned, sum(CASE WHEN same THEN count ELSE 0 END) AS kept
RETURN COUNT { (one)-[:TRANSLATES]-(other) WHERE one.resource = $a AND other.resource = $b } AS sentencePairs,
       aligned AS alignedAnnotations, kept AS sameFrame, CASE WHEN aligned > 0 THEN toFloat(kept) / aligned END AS share
