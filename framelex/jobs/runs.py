"""The Run that says how a job's numbers were made."""

from typing import Any

from framelex.lexicon import lookup
from framelex.lexicon.writes import Write


def record(writing: Write, command: str, resources: list[str], subject: str = "", **settings: Any) -> int:
    """Record a job in place of its last run on the same resources and subject, and return the run's ID."""
    for name in resources:
        lookup.resource(writing.transaction, name)
    run = writing.new_id()
    properties = settings | {"id": run, "author": writing.author}
    writing.run("runs/record", command=command, resources=resources, subject=subject, properties=properties)
    return run


def of_model(about: dict[str, Any]) -> dict[str, Any]:
    names = {"resources": "trainedOn", "name": "frameModel", "batch_tokens": "batchTokens"}
    return {names.get(name, name): value for name, value in about.items() if name != "stamp"}
