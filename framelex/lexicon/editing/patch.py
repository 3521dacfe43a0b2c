"""What a change did to the graph, in terms of IDs, so that it can be shown, reverted and replayed."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from framelex.cypher import Row, Rows
from framelex.cypher.driver import portable, restored
from framelex.lexicon.editing.draft import LABELS, Draft, Node, changed_values
from framelex.records import FE_RELATIONS, FRAME_RELATIONS

COMPUTED = {"vector", "examples", "iwc", "ibc", "icl", "revised"}
"""The properties that belong to a node's scores."""
DERIVED = {"id", "resource", "key", "words", "extra", "description"}
"""Those that follow from others, or that only an export needs."""
AUTOMATIC_ORIGINS = ("source", "name")
_JOBS_EDGES = {
    *("SIMILAR_TO", "FITS", "MAY_PARAPHRASE", "PREDICTS", "CONFUSED_WITH", "GROUNDED_IN"),
    *("TRANSLATES", "RENDERS", "RENDERED_AS"),
}
_EDGES = {
    **dict.fromkeys((*FRAME_RELATIONS, "RELATED_TO"), "relation"),
    **dict.fromkeys(FE_RELATIONS, "FE relation"),
    "ALIGNS_WITH": "link",
    "REJECTED": "rejection",
    "FILLS": "role",
    "EXPRESSES": "image schema label",
    "HAS_SEMTYPE": "use of a semantic type",
    "SUBTYPE_OF": "use of a semantic type",
}
_OWNERSHIP = ("HAS_FE", "EVOKES", "OF", "IN", "FROM", "TO", "VIA", "ON")
COLUMNS = ["action", "what", "item", "property", "before", "after"]


class NodeChange(NamedTuple):
    """A node that stays has only the properties that differ."""

    id: int
    labels: list[str]
    before: Row | None
    after: Row | None


class EdgeChange(NamedTuple):
    start: int
    type: str
    end: int
    properties: Row
    added: bool


def is_computed(type_: str, properties: Row) -> bool:
    """Whether a job writes this edge, and would write it again. Such an edge is in nobody's way."""
    if type_ == "ALIGNS_WITH":
        return properties.get("origin") in AUTOMATIC_ORIGINS and not properties.get("pinned")
    return type_ in _JOBS_EDGES


def asserted(type_: str, properties: Row) -> Row:
    """An edge's properties without the scores that jobs put on it."""
    if type_ == "ALIGNS_WITH":
        return {name: properties[name] for name in ("kind", "origin", "pinned") if name in properties}
    return properties


@dataclass
class Patch:
    nodes: list[NodeChange]
    edges: list[EdgeChange]
    captions: dict[int, str]
    """Of every node that it names."""
    vectors: Row
    """By resource, the digest of the centroids that deleted nodes had."""

    @classmethod
    def of(cls, draft: Draft) -> Patch:
        nodes = [node for node in draft.touched if _has_changed(node)]
        named = dict.fromkeys([*nodes, *(n for edge in (*draft.removed, *draft.added) for n in (edge.start, edge.end))])
        for node in named:
            # Some nodes have needed no ID so far, and one that was made in Browser has none.
            if not isinstance(node["id"], int):
                node.set(id=draft.writing.new_id())
        gone = [node for node in nodes if node.deleted and node.label in ("Frame", "LU")]
        rows = draft.writing.run("edit/vectors", elements=[node.element for node in gone]) if gone else []
        vectors = {row["element"]: {"vector": row["vector"]} for row in rows}
        owners = filter(None, (draft.get(node["resource"] or "", "Resource") for node in gone))
        return cls(
            [_node_change(node, vectors.get(node.element, {})) for node in nodes],
            [
                EdgeChange(edge.start["id"], edge.type, edge.end["id"], edge.properties, added)
                for added, edges in ((False, draft.removed), (True, draft.added))
                for edge in edges
            ],
            {node["id"]: str(node) for node in named},
            {owner["key"]: owner["vectors"] for owner in owners},
        )

    def __bool__(self) -> bool:
        return bool(self.nodes or self.edges)

    def inverse(self) -> Patch:
        nodes = [NodeChange(id_, labels, after, before) for id_, labels, before, after in self.nodes]
        return Patch(nodes, [edge._replace(added=not edge.added) for edge in self.edges], self.captions, self.vectors)

    def packed(self) -> bytes:
        """Compressed JSON: [nodes, edges, captions, vectors], each node and edge a list of its fields."""
        nodes = [[id_, labels, *(_mapped(portable, state) for state in states)] for id_, labels, *states in self.nodes]
        edges = [[start, type_, end, _mapped(portable, row), added] for start, type_, end, row, added in self.edges]
        return zlib.compress(orjson.dumps([nodes, edges, list(self.captions.items()), self.vectors]), 1)

    @classmethod
    def unpacked(cls, data: bytes) -> Patch:
        nodes, edges, captions, vectors = orjson.loads(zlib.decompress(data))
        return cls(
            [
                NodeChange(id_, labels, _mapped(restored, old), _mapped(restored, new))
                for id_, labels, old, new in nodes
            ],
            [EdgeChange(start, type_, end, _mapped(restored, row), added) for start, type_, end, row, added in edges],
            dict(captions),
            vectors,
        )

    def differences(self) -> Rows:
        """What people would call changed."""
        rows: list[tuple[object, ...]] = []
        for id_, labels, before, after in self.nodes:
            what, item = next(filter(None, map(LABELS.get, labels)), None), self.captions[id_]
            if what and (before is None or after is None):
                rows.append(("deleted" if after is None else "added", what, item, None, _shown(before), _shown(after)))
            elif what and before is not None and after is not None:
                names = [name for name in after if name not in DERIVED | COMPUTED]
                rows += [("changed", what, item, name, before[name], after[name]) for name in names]
        whole = {node.id for node in self.nodes if node.before is None or node.after is None}
        links = Counter(_link(edge) for edge in self.edges if edge.type == "ALIGNS_WITH")
        # A link that is only pinned says what it said before.
        for start, type_, end, properties, added in (edge for edge in self.edges if links[_link(edge)] < 2):
            is_move = type_ in _OWNERSHIP and (end if type_ == "HAS_FE" else start) not in whole
            if what := _EDGES.get(type_, "place" if is_move else None):
                item = f"{self.captions[start]} {properties.get('type', type_)} {self.captions[end]}"
                state = _shown(asserted(type_, properties)) or None
                rows.append(("added" if added else "deleted", what, item, None, *(None, state)[:: 1 if added else -1]))
        return Rows(COLUMNS, [dict(zip(COLUMNS, row, strict=True)) for row in rows])


def counts(differences: Rows, action: str) -> Counter[str]:
    """How many items of each kind."""
    items = [(row["what"], row["item"]) for row in differences if row["action"] == action]
    found = Counter(what for what, _ in (set(items) if action == "changed" else items))
    return Counter({what: found[what] for what in (*LABELS.values(), *_EDGES.values()) if found[what]})


def _link(edge: EdgeChange) -> tuple[object, ...]:
    return edge.start, edge.type, edge.end, edge.properties.get("kind"), edge.properties.get("origin")


def _has_changed(node: Node) -> bool:
    return bool(node.element) if node.deleted else not node.element or bool(changed_values(node))


def _node_change(node: Node, vector: Row) -> NodeChange:
    if node.deleted:
        return NodeChange(node["id"], node.labels, node.stored | vector | {"id": node["id"]}, None)
    if not node.element:
        return NodeChange(node["id"], node.labels, None, node.properties)
    after = {name: value for name, value in changed_values(node).items() if name != "id"}
    return NodeChange(node["id"], node.labels, {name: node.stored.get(name) for name in after}, after)


def _mapped(convert: Callable[[Any], Any], state: Row | None) -> Any:
    return state and {name: convert(value) for name, value in state.items()}


def _shown(state: Row | None) -> Row | None:
    hidden = {*DERIVED, *COMPUTED, "sourceId", "position", "language", "type"}
    return state and {name: value for name, value in state.items() if name not in hidden}
