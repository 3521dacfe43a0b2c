"""Bring a lexicon of an earlier schema version up to date, all or nothing."""

from framelex import progress, records
from framelex.cypher import schema
from framelex.cypher.driver import Database
from framelex.lexicon import lookup, properties, stored
from framelex.lexicon.releases import baseline
from framelex.lexicon.releases.baseline import Baseline
from framelex.lexicon.writes import Write, write

_ENTRIES = 20_000


def migrate(database: Database) -> None:
    def work(writing: Write) -> None:
        # Someone else may have done it while this waited for the lock.
        if writing.root["schemaVersion"] == 1:
            writing.run("schema/to_2")
            for name, resource in lookup.resources(writing.transaction).items():
                _take_as_source(writing, name, mixed=len(resource.get("digests", ())) > 1)
            writing.root["schemaVersion"] = 2

    progress.note(f"Updating the lexicon to schema version {schema.VERSION}. That is done once.")
    schema.add_indexes(database)
    write(database, "updating the schema", work)


def _take_as_source(writing: Write, name: str, mixed: bool) -> None:
    """Schema 1 has no record of what a source said. `mixed` means that files were added, which may be the team's."""
    part = Baseline()
    ids: dict[str, dict[str, int]] = {label: {} for label in baseline.FIELDS}
    for row in writing.run("import/ids", resource=name):
        ids[row["label"]][properties.local(row["key"])] = row["id"]
    content = stored.content(writing.transaction, name)
    documents = [
        properties.as_record(records.Document, r["document"]) for r in writing.run("releases/documents", resource=name)
    ]
    for item in (*content.items(), *documents):
        # What was made in Browser has no ID, and is the team's.
        if id_ := ids[type(item).__name__].get(item.key):
            part.add_item(item, id_)
            part.statements += baseline.statements(item, ids)
    for edge in content.statements():
        part.statements += baseline.statements(edge, ids)
    parts = []
    for row in writing.transaction.stream("releases/corpus", resource=name):
        part.add_sentence(row["id"], row["text"], row["sourceId"], row["position"], row["document"])
        for id_, *rest in row["annotations"]:
            if id_ and rest[2]:
                part.add_annotation(id_, row["id"], *rest)
        if len(part) > _ENTRIES:
            parts.append(part.packed())
            part = Baseline()
    for data in (*parts, part.packed()):
        writing.run("import/baseline", id=writing.new_id(), resource=name, data=data, mixed=mixed or None)
