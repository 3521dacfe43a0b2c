"""Make an edit one transaction: draft it, check it, save it and log it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict, Unpack

import orjson

from framelex.cypher import Row, Rows
from framelex.cypher.driver import Database, Transaction
from framelex.errors import ConflictError
from framelex.lexicon import history, writes
from framelex.lexicon.editing import guards
from framelex.lexicon.editing import patch as patches
from framelex.lexicon.editing.draft import Draft, Node, rehearse
from framelex.lexicon.editing.patch import Patch
from framelex.lexicon.paraphrases import licensed
from framelex.lexicon.writes import Write

# A Change spells out this many of its differences for people who read it in Browser. Its patch has them all.
_SPELT_OUT = 20


@dataclass(frozen=True)
class Change:
    """What an edit did, or in a dry run would do. It is false if the lexicon was that way already."""

    id: int | None
    """Its number in the history. None if nothing was written."""
    kind: str
    summary: str
    patch: Patch = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.patch)

    @cached_property
    def differences(self) -> Rows:
        """A row for each item and edge that is added or deleted, and for each property that changes."""
        return self.patch.differences()

    def counts(self, action: str) -> Counter[str]:
        """How many frames, annotations and so on are "added", "changed" or "deleted"."""
        return patches.counts(self.differences, action)


class Options(TypedDict, total=False):
    reason: str | None
    dry_run: bool
    preview: Change | None
    """A dry run of the same edit. The edit is refused if it would now delete or change anything else."""


def make(
    database: Database,
    kind: str,
    edit: Callable[[Draft], str],
    details: Row | None = None,
    /,
    **options: Unpack[Options],
) -> Change:
    """`edit` changes the draft, and says in a sentence what it did. It may run again, and may add to `details`."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"An edit has no option {', '.join(unknown)}.")

    def drafted(draft: Draft) -> Change:
        summary = edit(draft)
        guards.verify(draft)
        change = Change(None, kind, summary, Patch.of(draft))
        if (preview := options.get("preview")) is not None and _lost(preview) != _lost(change):
            raise ConflictError("Someone has changed these items since the preview. Nothing was changed: look again.")
        return change

    def work(writing: Write) -> Change:
        change = drafted(draft := Draft(writing))
        return record(draft, change, reason=options.get("reason"), **details or {}) if change else change

    return rehearse(database, drafted) if options.get("dry_run") else writes.write(database, "editing", work)


def load(database: Database, number: int) -> Change:
    def read(transaction: Transaction) -> Change:
        row = history.change(transaction, number)
        return Change(number, row["kind"], row["summary"], history.patch(transaction, number) or Patch([], [], {}, {}))

    return database.reading(read)


def record(draft: Draft, change: Change, **details: Any) -> Change:
    """Save the draft, and log its change."""
    concerned = _concerned(draft)
    keys = {key for node in concerned for key in (node.stored.get("key"), node["key"]) if isinstance(key, str)}
    resources = {node["key"] if node.label == "Resource" else node["resource"] for node in concerned}
    index: Row = {
        "items": sorted(node["id"] for node in concerned if isinstance(node["id"], int)),
        "keys": sorted(keys),
        "resources": sorted(name for name in resources if isinstance(name, str)),
    }
    _mark_revised(draft)
    with licensed.following(draft):
        draft.save()
    stored = _before_and_after(change.differences) | index | {"patch": change.patch.packed()}
    if "property" in stored:
        stored["item"] = next(node.id for node in change.patch.nodes if stored["property"] in (node.after or ()))
    if len(index["resources"]) == 1:
        stored["resource"] = index["resources"][0]
    draft.writing.log(change.kind, change.summary, **stored | details)
    return Change(draft.writing.root["changes"], change.kind, change.summary, change.patch)


def _concerned(draft: Draft) -> set[Node]:
    """The nodes whose history this belongs to: an annotation's is its LU's and its frame's too."""
    edges = [edge for edge in (*draft.added, *draft.removed) if edge.type == "ALIGNS_WITH" or not edge["run"]]
    nodes = {*draft.touched, *(node for edge in edges for node in (edge.start, edge.end))}
    for label, type_ in (("Annotation", "OF"), ("LU", "EVOKES"), ("FE", "HAS_FE")):
        members = [node for node in nodes if node.label == label]
        draft.expand(members, type_)
        nodes.update(edge.other(node) for node in members for edge in node.edges(type_))
    return nodes


def _mark_revised(draft: Draft) -> None:
    """@stale counts a frame's annotations, and learns from this that one of them has changed. It is in no patch."""
    sentences = [n for n in draft.touched if n.label == "Sentence" and n.element and n["text"] != n.stored.get("text")]
    edited = [*draft.touched, *(edge.start for edge in (*draft.added, *draft.removed) if edge.type == "FILLS")]
    edited += [annotation for sentence in sentences for annotation in sentence.starts("IN")]
    for node in edited:
        if node.label == "Annotation" and not node.deleted and (frame := node.frame) and frame["examples"]:
            frame.set(revised=draft.writing.root["changes"] + 1)


def _before_and_after(differences: Rows) -> Row:
    if len(differences) == 1 and differences[0]["property"]:
        return {name: differences[0][name] for name in ("property", "before", "after")}
    result = {}
    for side, absent in (("before", "added"), ("after", "deleted")):
        items: dict[str, Row] = {}
        for row in [row for row in differences if row["action"] != absent][:_SPELT_OUT]:
            items.setdefault(row["item"], {}).update(
                {row["property"]: row[side]} if row["property"] else row[side] or {}
            )
        result[side] = orjson.dumps(items, default=str).decode() if items else None
    return result


def _lost(change: Change) -> list[str]:
    return sorted(
        orjson.dumps([row["item"], row["property"], row["before"]], default=str, option=orjson.OPT_SORT_KEYS).decode()
        for row in change.differences
        if row["action"] != "added"
    )
