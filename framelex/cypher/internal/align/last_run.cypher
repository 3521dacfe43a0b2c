// The last alignment of two resources, in either order.
MATCH (run:Run {command: 'align'}) WHERE run.resources IN [[$a, $b], [$b, $a]]
WITH run ORDER BY run.id DESC LIMIT 1
RETURN run {.inputs, .mapDigest, .mapFrames, .mapSides, .mapX, .mapY} AS run
