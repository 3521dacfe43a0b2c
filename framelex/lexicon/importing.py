"""Bring a resource in, all or nothing, and take one out."""

import hashlib
from collections.abc import Callable

import orjson

from framelex.cypher import Row
from framelex.cypher.driver import Database, Transaction
from framelex.errors import ConflictError, SourceError
from framelex.lexicon import borrowing, lookup, properties
from framelex.lexicon.merging import Merger
from framelex.lexicon.paraphrases import transfer
from framelex.lexicon.summary import Summary
from framelex.lexicon.writer import Writer
from framelex.lexicon.writes import Write, write
from framelex.records import SEVERAL_LANGUAGES, About, Record, Remark, Resource


class _Present(Exception):
    """The lexicon has this resource or this content, so the transaction is given up."""


def add(database: Database, resource: Resource, extend: bool) -> Summary:
    name = resource.name
    if extend or name not in database.reading(lookup.resources):
        try:
            return write(database, f"importing {name}", lambda writing: _import(writing, resource, extend))
        except _Present:
            if extend:
                return Summary(name, unchanged=True)
    known = database.reading(lambda transaction: existing(transaction, resource))
    digest, _ = read(resource, Summary(name), lambda record: None)
    if digest not in known["digests"]:
        raise ConflictError(
            f"The lexicon has a resource {name} with other content. Bring these files over it as a new release with "
            "--update, add them to it with --add (in Python, lexicon.update and extend=True), or choose another name."
        )
    if resource.based_on in (None, known.get("basedOn")):
        return Summary(name, unchanged=True)
    return write(database, f"basing {name} on {resource.based_on}", lambda writing: _rebase(writing, resource))


def remove(database: Database, name: str) -> None:
    def work(writing: Write) -> None:
        lookup.resource(writing.transaction, name)
        writing.run("paraphrases/remove_resource", resource=name)
        writing.run("import/remove", resource=name)
        writing.log("remove", f"Removed {name}", resource=name)

    write(database, f"removing {name}", work)


def existing(transaction: Transaction, resource: Resource) -> Row:
    present = lookup.resource(transaction, resource.name)
    if resource.language not in (None, present["language"]) and present["language"] != SEVERAL_LANGUAGES:
        raise ConflictError(f"{resource.name} has the language {present['language']}, not {resource.language}.")
    return present


def _import(writing: Write, resource: Resource, extend: bool) -> Summary:
    name, transaction = resource.name, writing.transaction
    loaded = lookup.resources(transaction)
    if name in loaded and not extend:
        raise _Present
    _check_base(transaction, resource)
    present: Row = existing(transaction, resource) if extend else {"id": writing.new_id(), "name": name}
    language = resource.language or present.get("language")
    if not language:
        raise SourceError("the files do not say their language. Give it, as in --lang fr.", file=resource.source)
    summary = Summary(name)
    writing.run("import/resource", resource=name, properties=present)
    with Writer(writing, name, language, is_source=not extend) as writer:
        take = Merger(transaction, name, writer, summary.note).add if extend else writer.add
        digest, about = read(resource, summary, take)
    if digest in present.get("digests", []) and resource.based_on in (None, present.get("basedOn")):
        raise _Present
    if not writer.ids["Frame"] and not writer.sentences:
        reasons = "".join(f" {finding.count:,} × {finding.what}: {finding.why}." for finding in summary.findings[:3])
        raise SourceError(f"there is no frame or sentence here.{reasons}", file=resource.source)
    summary.counts = writer.summary_counts()
    said = properties.of_record(about) | ({"extra": present["extra"]} if "extra" in present else {})
    given = {"title": resource.title, "licence": resource.licence, "basedOn": resource.based_on}
    stored = {"source": resource.source} | said | present | {key: value for key, value in given.items() if value}
    stored["language"] = present.get("language", language)
    stored["digests"] = [*present.get("digests", []), digest]
    writing.run("import/resource", resource=name, properties=stored)
    writing.run("import/resolve_edges")
    # An export in framelex's own format brings its links with it.
    if not writer.counts["links and candidates"]:
        base = stored.get("basedOn") or ""
        for other in sorted((writer.linked_resources | {base}) & loaded.keys() - {name}):
            borrowing.link(writing, summary, other, other == base)
    # An export that has the thesis's data has it as its team left it.
    is_bare = not extend and not writer.has_using_classes and all(p.origin != "thesis" for p in writer.paraphrases)
    transfer.imported(writing, summary, writer.paraphrases, resource.source, with_thesis=is_bare)
    _log(writing, summary, f"{'Added to' if extend else 'Imported'} {name} from {resource.source}")
    return summary


def _rebase(writing: Write, resource: Resource) -> Summary:
    assert resource.based_on
    _check_base(writing.transaction, resource)
    existing(writing.transaction, resource)
    summary = Summary(resource.name)
    writing.run("import/resource", resource=resource.name, properties={"basedOn": resource.based_on})
    borrowing.link(writing, summary, resource.based_on, is_base=True)
    _log(writing, summary, f"Based {resource.name} on {resource.based_on}")
    return summary


def _check_base(transaction: Transaction, resource: Resource) -> None:
    if resource.based_on and (
        resource.based_on == resource.name
        or lookup.resource(transaction, resource.based_on).get("basedOn") == resource.name
    ):
        raise ConflictError(f"{resource.name} cannot be based on itself, or on a resource that is based on it.")


def findings(summary: Summary) -> list[str]:
    """As a Change keeps them."""
    return [
        f"{'left out' if finding.left_out else 'kept'}\t{finding.what}\t{finding.why}\t{place}"
        for finding in summary.findings
        for place in finding.places
    ]


def _log(writing: Write, summary: Summary, text: str) -> None:
    writing.log("import", text, resource=summary.resource, findings=findings(summary))
    imports = lookup.resource(writing.transaction, summary.resource).get("imports", [])
    writing.run(
        "import/resource", resource=summary.resource, properties={"imports": [*imports, writing.root["changes"]]}
    )


def read(resource: Resource, summary: Summary, take: Callable[[Record], None]) -> tuple[str, About]:
    """Pass on the resource's items. Returns the digest of its content, and what it says of itself."""
    digest = hashlib.sha256()
    about = About()
    for record in resource.records():
        if isinstance(record, Remark):
            summary.note(record)
        elif isinstance(record, About):
            about.complete(record)
        else:
            digest.update(orjson.dumps(record))
            take(record)
    return digest.hexdigest(), about
