"""How two resources, or two releases of one, differ in their lexicons."""

from collections.abc import Iterator
from typing import Any

from framelex import records
from framelex.cypher import Rows
from framelex.cypher.driver import Transaction
from framelex.lexicon import properties, stored
from framelex.lexicon.editing.draft import LABELS
from framelex.lexicon.releases import baseline, matching
from framelex.lexicon.releases.baseline import FIELDS, Item
from framelex.lexicon.releases.release import Release

COLUMNS = ["what", "change", "a", "b", "property", "before", "after"]
KINDS = ("frame", "FE", "LU", "semantic type", "relation", "FE relation")
CHANGES = ("renamed", "moved", "added", "removed", "changed")
Difference = tuple[Any, ...]


def of_resource(transaction: Transaction, name: str) -> Release:
    content, release = stored.content(transaction, name), Release()
    for record in (*content.items(), *content.statements()):
        release.add(record)
    for row in transaction.run("releases/annotation_counts", resource=name):
        release.annotations[properties.local(row["key"])] = row["count"]
    return release


def between(a: Release, b: Release) -> Rows:
    old, new = ([item for item in release.entries() if item.label != "Document"] for release in (a, b))
    matches = matching.match(old, new)
    found = [*_items(a, b, old, new, matches), *_relations(a, b, old, new, matches)]
    found.sort(key=lambda row: (KINDS.index(row[0]), CHANGES.index(row[1]), row[2] or row[3]))
    return Rows(COLUMNS, [dict.fromkeys(COLUMNS) | dict(zip(COLUMNS, row, strict=False)) for row in found])


def _items(a: Release, b: Release, old: list[Item], new: list[Item], matches: matching.Matches) -> Iterator[Difference]:
    def values(release: Release, item: Item) -> dict[str, Any]:
        record = release.items[item.label][item.key]
        said = properties.of_record(record)
        result = {name: said.get(name) for name in FIELDS[item.label] if name != "name"}
        result["semtypes"] = sorted(getattr(record, "semtypes", ())) or None
        return result | ({"annotations": release.annotations[item.key]} if item.label == "LU" else {})

    kept = {item.id for item in matches.values()}
    yield from ((LABELS[item.label], "removed", item.key, None) for item in old if item.id not in kept)
    for item in new:
        what = LABELS[item.label]
        if not (was := matches.get((item.label, item.key))):
            yield what, "added", None, item.key
            continue
        if was.name != item.name:
            yield what, "renamed", was.key, item.key, "name", was.name, item.name
        if item.frame and getattr(matches.get(("Frame", item.frame)), "key", None) != was.frame:
            yield what, "moved", was.key, item.key, "frame", was.frame, item.frame
        before, after = values(a, was), values(b, item)
        yield from (
            (what, "changed", was.key, item.key, n, before[n], after[n]) for n in after if before[n] != after[n]
        )


def _relations(
    a: Release, b: Release, old: list[Item], new: list[Item], matches: matching.Matches
) -> Iterator[Difference]:
    def stated(release: Release, items: list[Item]) -> dict[baseline.Statement, Difference]:
        ids = {label: {item.key: item.id for item in items if item.label == label} for label in FIELDS}
        return {
            statement: (
                "FE relation" if isinstance(e, records.FERelation) else "relation",
                f"{e.start} {e.type} {e.end}",
            )
            for e in release.edges
            if not isinstance(e, records.SourceLink)
            for statement in baseline.statements(e, ids)
        }

    alike = [item._replace(id=was.id if (was := matches.get((item.label, item.key))) else -item.id) for item in new]
    before, after = stated(a, old), stated(b, alike)
    yield from ((what, "removed", text, None) for key, (what, text) in before.items() if key not in after)
    yield from ((what, "added", None, text) for key, (what, text) in after.items() if key not in before)
