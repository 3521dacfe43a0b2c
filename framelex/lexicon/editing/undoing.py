"""Take a change back, or say which later one stands in the way."""

from typing import Unpack

import orjson

from framelex.cypher import Row
from framelex.cypher.driver import Database, portable
from framelex.errors import ConflictError, NotFoundError
from framelex.lexicon import history
from framelex.lexicon.editing import annotating, changes, guards, naming
from framelex.lexicon.editing.changes import Change, Options
from framelex.lexicon.editing.draft import Draft, Edge, Node
from framelex.lexicon.editing.guards import Refusal
from framelex.lexicon.editing.patch import COMPUTED, DERIVED, EdgeChange, NodeChange, Patch, asserted, is_computed
from framelex.lexicon.paraphrases import captions

_CAPTIONED = ("Paraphrase", "RoleMapping", "SideCondition")
# These are read from their other end, which has one of them and not thousands.
_MANY_AT_START = ("DEFINES", "HAS_FE")
_WHY_NOT = {
    "import": "it is an import. `framelex remove` takes a whole resource out.",
    "remove": "it removed a resource. Import that again, or restore a backup.",
    "query": "it is a query, and the history has only its text.",
}


def undo(database: Database, number: int | None, **options: Unpack[Options]) -> Change:
    """Without a number, the author's own last change that still holds."""
    details: Row = {}

    def edit(draft: Draft) -> str:
        transaction = draft.writing.transaction
        change = history.change(transaction, number) if number is not None else _own_last(draft)
        details["undoes"] = id_ = change["change"]
        start = f"Change {id_} ({change['summary'][:100]}) cannot be undone"
        if by := history.undone_by(transaction, [id_]).get(id_):
            raise ConflictError(f"Change {id_} has been undone already, by change {by}. Undoing that makes it again.")
        if not (patch := history.patch(transaction, id_)):
            raise ConflictError(f"{start}: {_WHY_NOT.get(change['kind'], 'the history lacks what it replaced.')}")
        try:
            apply(draft, patch.inverse())
            guards.verify(draft)
        except Refusal as refusal:
            raise ConflictError(f"{start}. {refusal} {_in_the_way(draft, change, refusal.items)}") from None
        return f"Undid change {id_}: {change['summary']}"

    return changes.make(database, "undo", edit, details, **options)


def apply(draft: Draft, patch: Patch) -> None:
    """Make a patch's changes, if the graph is as the patch found it."""
    draft.fetch(patch.captions)
    doomed = [_present(draft, patch, node.id) for node in patch.nodes if node.after is None]
    draft.expand(doomed)
    for change in patch.nodes:
        _change_node(draft, patch, change)
    by_type: dict[str, list[Node]] = {}
    for edge in patch.edges:
        by_type.setdefault(edge.type, []).extend(draft.find(edge.end if edge.type in _MANY_AT_START else edge.start))
    for type_, nodes in by_type.items():
        draft.expand(nodes, *(guards.DECISIONS if type_ in guards.DECISIONS else [type_]))
    for edge in patch.edges:
        if not edge.added:
            _remove_edge(draft, patch, edge)
    runs = {row["id"] for row in draft.writing.run("edit/runs")} if patch.edges else set()
    for edge in patch.edges:
        if edge.added:
            _add_edge(draft, patch, edge, runs)
    for node in doomed:
        if kept := [edge for edge in node.edges() if not is_computed(edge.type, edge.properties)]:
            raise Refusal(f"{kept[0].other(node)} depends on {node}.", kept[0].other(node), node)
    draft.delete(doomed)
    _follow(draft)


def _change_node(draft: Draft, patch: Patch, change: NodeChange) -> None:
    id_, labels, before, after = change
    if before is None:
        assert after is not None
        if draft.get(id_):
            raise Refusal(f"{patch.captions[id_]} is there again.", id_)
        owner = draft.get(after.get("resource", ""), "Resource")
        if "resource" in after and not (owner and owner["id"] <= id_):
            raise Refusal(f"Its resource, {after['resource']}, has been removed.", id_)
        is_current = owner and owner["vectors"] and owner["vectors"] == patch.vectors.get(owner["key"])
        draft.create(*labels, **{name: value for name, value in after.items() if is_current or name not in COMPUTED})
        return
    node = _present(draft, patch, id_)
    ignored = COMPUTED | DERIVED | ({"name"} if node.label in _CAPTIONED else set())
    for name in before if after is not None else before | node.properties:
        if name not in ignored and node[name] != before.get(name):
            raise Refusal(f"The {name} of {node} has been changed since.", node)
    node.set(**after or {})


def _remove_edge(draft: Draft, patch: Patch, change: EdgeChange) -> None:
    wanted = _comparable(change.type, change.properties)
    found = [edge for edge in _edges(draft, change) if _comparable(edge.type, edge.properties) == wanted]
    if is_computed(change.type, change.properties):
        draft.disconnect(*(edge for edge in _edges(draft, change) if is_computed(edge.type, edge.properties)))
    elif found:
        draft.disconnect(found[0])
    else:
        said = f"{patch.captions[change.start]} {change.type} {patch.captions[change.end]}"
        raise Refusal(f"{said} has been changed or deleted since.", change.start, change.end)


def _add_edge(draft: Draft, patch: Patch, change: EdgeChange, runs: set[int]) -> None:
    stored = change.properties
    if "run" in stored and stored["run"] not in runs:
        # The job has run again, so its earlier results stay out.
        if change.type != "ALIGNS_WITH":
            return
        stored = asserted(change.type, stored)
    start, end = draft.get(change.start), draft.get(change.end)
    rivals = start.between(end, *guards.DECISIONS) if start and end and change.type in guards.DECISIONS else []
    if is_computed(change.type, stored):
        if start and end and not rivals and not _edges(draft, change):
            draft.connect(start, change.type, end, stored)
        return
    draft.disconnect(*(edge for edge in rivals if is_computed(edge.type, edge.properties)))
    draft.connect(_present(draft, patch, change.start), change.type, _present(draft, patch, change.end), stored)


def _follow(draft: Draft) -> None:
    """What comes back fits in with what has been renamed or corrected meanwhile."""
    ends = [node for edge in draft.added for node in (edge.start, edge.end)]
    moved = [
        edge.end if edge.type == "HAS_FE" else edge.start for edge in draft.added if edge.type in ("HAS_FE", "EVOKES")
    ]
    nodes = [node for node in dict.fromkeys([*draft.touched, *moved]) if not node.deleted]
    draft.expand((node for node in nodes if node.label in ("FE", "LU")), "HAS_FE", "EVOKES")
    for node in sorted(nodes, key=lambda node: node.label != "Frame"):
        naming.follow(node)
    for paraphrase in {node for node in (*nodes, *ends) if node.label == "Paraphrase" and not node.deleted}:
        captions.write(paraphrase)
    annotating.refuse_misfits(draft)


def _edges(draft: Draft, change: EdgeChange) -> list[Edge]:
    start, end = draft.get(change.start), draft.get(change.end)
    if not start or not end:
        return []
    near = end.into(change.type) if change.type in _MANY_AT_START else start.out(change.type)
    return [edge for edge in near if edge.start is start and edge.end is end]


def _present(draft: Draft, patch: Patch, id_: int) -> Node:
    if not (node := draft.get(id_)):
        raise Refusal(f"{patch.captions[id_]} has been deleted since.", id_)
    return node


def _comparable(type_: str, properties: Row) -> bytes:
    stored = {name: portable(value) for name, value in asserted(type_, properties).items()}
    return orjson.dumps(stored, option=orjson.OPT_SORT_KEYS)


def _own_last(draft: Draft) -> Row:
    transaction, author = draft.writing.transaction, draft.writing.author
    for change in history.walk(transaction, author=author):
        if change["kind"] != "undo" and not change["undoneBy"]:
            return change
    raise NotFoundError(f"{author} has made no change that could be undone. `framelex history` lists everyone's.")


def _in_the_way(draft: Draft, change: Row, items: list[int]) -> str:
    """Name the last change since that touched the first of these items, or else the next of them."""
    transaction, after = draft.writing.transaction, change["change"]
    for item in items:
        for later in history.walk(transaction, items=[item], above=after):
            # A change and its undoing cancel out.
            if later["undoneBy"] or (later["undoes"] or 0) > after:
                continue
            if item in (history.patch(transaction, later["change"]) or Patch([], [], {}, {})).captions:
                return f"Undo {history.cited(later)} first."
    for later in history.walk(transaction, above=after):
        if later["kind"] == "query" or (
            later["kind"] in _WHY_NOT and set(later["resources"]) & set(change["resources"])
        ):
            return f"The cause may be {history.cited(later)}."
    return "That was done outside the history, as in Neo4j Browser."
