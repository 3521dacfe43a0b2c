// Every job whose results are in the lexicon.
MATCH (run:Run)
RETURN run.id AS run, run.command AS command, run.resources AS resources, run.model AS model, run.revision AS revision,
       run.author AS author, run.time AS time
ORDER BY run DESC
