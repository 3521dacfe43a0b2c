"""Bring a resource in, all or nothing, and take one out."""

import hashlib
from collections.abc import Callable

import orjson

from framelex.cypher import Row
from framelex.cypher.driver import Database
from framelex.errors import ConflictError
from framelex.lexicon import lookup, properties
from framelex.lexicon.summary import Summary
from framelex.lexicon.writer import Writer
from framelex.lexicon.writes import Write, write
from framelex.records import About, Record, Remark, Resource


def add(database: Database, resource: Resource) -> Summary:
    present = database.reading(lookup.resources).get(resource.name)
    if not present:
        summary = write(database, f"importing {resource.name}", lambda writing: _add_new(writing, resource))
        if summary:
            return summary
        present = database.reading(lookup.resources)[resource.name]
    summary = Summary(resource.name, unchanged=True)
    digest, _ = _read(resource, summary, lambda record: None)
    if digest not in present["digests"] or present["language"] != resource.language:
        other = "other content" if digest not in present["digests"] else f"the language {present['language']}"
        raise ConflictError(
            f"The lexicon has a resource {resource.name} with {other}. Choose another name, or first run "
            f"`framelex remove {resource.name}`."
        )
    return summary


def remove(database: Database, name: str) -> None:
    def work(writing: Write) -> None:
        lookup.resource(writing.transaction, name)
        writing.run("import/remove", resource=name)
        writing.log("remove", f"Removed {name}", resource=name)

    write(database, f"removing {name}", work)


def _add_new(writing: Write, resource: Resource) -> Summary | None:
    """None if someone else has imported a resource of this name while this import waited."""
    name = resource.name
    if name in lookup.resources(writing.transaction):
        return None
    summary = Summary(name)
    writing.run("import/resource", resource=name, properties={"id": writing.new_id(), "name": name})
    with Writer(writing, name, resource.language) as writer:
        digest, about = _read(resource, summary, writer.add)
    summary.counts = +writer.counts
    given = {"language": resource.language, "title": resource.title, "licence": resource.licence}
    stored = about | {key: value for key, value in given.items() if value}
    findings = summary.findings
    writing.log(
        "import",
        f"Imported {name} from {resource.source}",
        resource=name,
        findings=[
            f"{'left out' if f.left_out else 'kept'}\t{f.what}\t{f.why}\t{p}" for f in findings for p in f.places
        ],
    )
    stored |= {"source": resource.source, "digests": [digest], "imports": [writing.root["changes"]]}
    writing.run("import/resource", resource=name, properties=stored)
    return summary


def _read(resource: Resource, summary: Summary, take: Callable[[Record], None]) -> tuple[str, Row]:
    """Pass on the resource's items. Returns the digest of its content, and the properties of the resource itself."""
    digest = hashlib.sha256()
    about: Row = {}
    extra: Row = {}
    for record in resource.records():
        if isinstance(record, Remark):
            summary.note(record)
        elif isinstance(record, About):
            about |= properties.of_record(record)
            extra |= record.extra or {}
        else:
            digest.update(orjson.dumps(record))
            take(record)
    return digest.hexdigest(), about | {"extra": properties.packed(extra)}
