// The jobs that scored two resources, with their models and settings.
MATCH (run:Run) WHERE run.resources IN [[$a, $b], [$b, $a]]
RETURN run.id AS run, run.command + ' ' + run.resources[0] + ' ' + run.resources[1] AS command, run.model AS model,
       left(run.revision, 8) AS revision, run.layer AS layer, CASE run.command WHEN 'align' THEN coalesce(run.sample, 'all') END AS sample, run.seed AS seed,
       left(toString(run.time), 16) AS time
ORDER BY run DESC
