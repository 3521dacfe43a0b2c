// What the last alignment of two resources saw.
MATCH (run:Run {command: 'align'}) WHERE run.resources IN [[$a, $b], [$b, $a]]
RETURN run.inputs AS inputs
ORDER BY run.id DESC LIMIT 1
