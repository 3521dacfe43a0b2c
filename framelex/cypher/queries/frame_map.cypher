// A t-SNE map of the second resource's frames and of their counterparts and best candidates. Frames that are used alike lie close.
MATCH (run:Run {command: 'align'}) WHERE run.resources IN [[$a, $b], [$b, $a]]
WITH run ORDER BY run.id DESC LIMIT 1
WITH run.resources AS resources, run.mapFrames AS frames, run.mapSides AS sides, run.mapX AS x, run.mapY AS y
UNWIND range(0, coalesce(size(frames), 0) - 1) AS i
RETURN resources[sides[i]] AS resource, frames[i] AS frame, x[i] AS x, y[i] AS y
