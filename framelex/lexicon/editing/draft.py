"""A working copy of the part of the graph that an edit touches. It is read as needed, and written back at once."""

from collections.abc import Callable, Iterable
from itertools import batched
from typing import Any

from framelex.cypher import Row
from framelex.cypher.driver import Database
from framelex.lexicon.writes import Write, author

BATCH_ROWS = 5000
LABELS = {
    "Frame": "frame",
    "FE": "FE",
    "LU": "LU",
    "SemType": "semantic type",
    "Resource": "resource",
    "Document": "document",
    "Sentence": "sentence",
    "Annotation": "annotation",
    "Paraphrase": "paraphrase",
    "Prediction": "prediction",
    "RoleMapping": "role mapping",
    "SideCondition": "side condition",
    "SourceLink": "source's link",
    "Decision": "decision",
}
"""What people call the nodes of each label."""
_EVERY_TYPE = "*"


class Node:
    __slots__ = ("_edges", "_loaded", "deleted", "draft", "element", "label", "labels", "properties", "stored")

    def __init__(self, draft: Draft, labels: list[str], properties: Row, element: str | None) -> None:
        self.draft, self.labels, self.properties, self.element = draft, labels, properties, element
        self.label = labels[0] if len(labels) == 1 else min(labels, key=lambda label: label not in LABELS, default="")
        self.stored = properties if element else {}
        """Its properties in the graph."""
        self.deleted = False
        self._edges: dict[str, dict[Edge, None]] = {}
        self._loaded = set() if element else {_EVERY_TYPE}

    def __getitem__(self, name: str) -> Any:
        return self.properties.get(name)

    def __str__(self) -> str:
        return caption(self.label, self.properties)

    def set(self, **values: Any) -> None:
        """None takes a property away."""
        if any(self[name] != value for name, value in values.items()):
            self.properties = {name: value for name, value in (self.properties | values).items() if value is not None}
            self.draft.touch(self)

    def edges(self, *types: str) -> list[Edge]:
        """In both directions, and without `types` all of them."""
        if _EVERY_TYPE not in self._loaded and not (types and self._loaded.issuperset(types)):
            self.draft.expand([self], *types)
        return [edge for type_ in types or self._edges for edge in self._edges.get(type_, ())]

    def out(self, *types: str) -> list[Edge]:
        return [edge for edge in self.edges(*types) if edge.start is self]

    def into(self, *types: str) -> list[Edge]:
        return [edge for edge in self.edges(*types) if edge.end is self]

    def ends(self, *types: str) -> list[Node]:
        return [edge.end for edge in self.out(*types)]

    def starts(self, *types: str) -> list[Node]:
        return [edge.start for edge in self.into(*types)]

    def between(self, other: Node, *types: str) -> list[Edge]:
        return [edge for edge in self.edges(*types) if edge.other(self) is other]

    @property
    def frame(self) -> Node | None:
        """The frame that it is, or that it belongs to."""
        match self.label:
            case "FE":
                return next(iter(self.starts("HAS_FE")), None)
            case "LU":
                return next(iter(self.ends("EVOKES")), None)
            case "Annotation":
                return next((lu.frame for lu in self.ends("OF")), None)
        return self if self.label == "Frame" else None


class Edge:
    """It never changes: an edit removes it and adds another."""

    __slots__ = ("element", "end", "properties", "start", "type")

    def __init__(self, start: Node, type_: str, end: Node, properties: Row, element: str | None) -> None:
        self.start, self.type, self.end, self.properties, self.element = start, type_, end, properties, element
        for node in (start, end):
            node._edges.setdefault(type_, {})[self] = None

    def __getitem__(self, name: str) -> Any:
        return self.properties.get(name)

    def __str__(self) -> str:
        return f"{self.start} {self.name} {self.end}"

    @property
    def name(self) -> str:
        """Its type, or the one that the resource calls it by."""
        return str(self["type"]) if self.type == "RELATED_TO" else self.type

    def other(self, node: Node) -> Node:
        return self.end if self.start is node else self.start


class Draft:
    def __init__(self, writing: Write) -> None:
        self.writing = writing
        self.touched: dict[Node, None] = {}
        """The nodes that are new, changed or deleted."""
        self.added: dict[Edge, None] = {}
        self.removed: dict[Edge, None] = {}
        self.memory: dict[str, Any] = {}
        """What one edit has looked up, for the next in the same change."""
        self._nodes: dict[str, Node] = {}
        self._edges: set[str] = set()
        self._ids: dict[int, Node] = {}
        self._keys: dict[str, dict[Node, None]] = {}
        self._asked: set[str | int] = set()

    def load(self, query: str, **parameters: Any) -> list[Node]:
        """The nodes that a query gives, as they are in the draft."""
        nodes = [self._node(**row) for row in self.writing.run(query, **parameters)]
        return [node for node in nodes if not node.deleted]

    def fetch(self, references: Iterable[str | int]) -> None:
        """Read many items at once, by key or by ID."""
        if not (wanted := {one for one in references if one not in self._asked and one not in self._ids}):
            return
        self._asked |= wanted
        for batch in batched([one for one in wanted if isinstance(one, str)], BATCH_ROWS):
            self.load("edit/by_key", keys=batch)
        for ids in batched([one for one in wanted if isinstance(one, int) and abs(one) < 2**63], BATCH_ROWS):
            self.load("edit/by_id", ids=ids)

    def find(self, reference: str | int) -> list[Node]:
        """Items of different labels may share a key."""
        self.fetch([reference])
        if isinstance(reference, int):
            return [node] if (node := self._ids.get(reference)) and not node.deleted else []
        return [node for node in self._keys.get(reference, ()) if node["key"] == reference and not node.deleted]

    def get(self, reference: str | int, *labels: str) -> Node | None:
        return next((node for node in self.find(reference) if not labels or node.label in labels), None)

    def expand(self, nodes: Iterable[Node], *types: str) -> None:
        """Read the edges of many nodes at once."""
        wanted = set(types or [_EVERY_TYPE])
        lacking = [node for node in set(nodes) if _EVERY_TYPE not in node._loaded and not wanted <= node._loaded]
        for batch in batched(lacking, BATCH_ROWS):
            rows = self.writing.run("edit/edges", elements=[node.element for node in batch], types=list(types) or None)
            unknown = {row[end] for row in rows for end in ("start", "end") if row[end] not in self._nodes}
            for elements in batched(list(unknown), BATCH_ROWS):
                self.load("edit/by_element", elements=elements)
            for row in rows:
                # Someone may delete a node in Browser, which takes no lock.
                start, end = self._nodes.get(row["start"]), self._nodes.get(row["end"])
                if start and end and row["element"] not in self._edges:
                    self._edges.add(row["element"])
                    Edge(start, row["type"], end, row["properties"], row["element"])
            for node in batch:
                node._loaded |= wanted

    def create(self, *labels: str, **properties: Any) -> Node:
        given = {name: value for name, value in properties.items() if value is not None}
        node = Node(self, list(labels), given | {"id": given.get("id") or self.writing.new_id()}, None)
        self.touch(node)
        return node

    def connect(self, start: Node, type_: str, end: Node, properties: Row | None = None) -> Edge:
        given = {name: value for name, value in (properties or {}).items() if value is not None}
        edge = Edge(start, type_, end, given, None)
        self.added[edge] = None
        return edge

    def disconnect(self, *edges: Edge) -> None:
        for edge in edges:
            for node in (edge.start, edge.end):
                node._edges[edge.type].pop(edge, None)
            self.added.pop(edge, None)
            if edge.element:
                self.removed[edge] = None

    def redraw(self, edge: Edge, start: Node | None = None, end: Node | None = None, **changes: Any) -> Edge:
        """The edge with another end, or other properties."""
        self.disconnect(edge)
        return self.connect(start or edge.start, edge.type, end or edge.end, edge.properties | changes)

    def delete(self, nodes: Iterable[Node]) -> None:
        """With their edges."""
        nodes = list(nodes)
        self.expand(nodes)
        for node in nodes:
            self.disconnect(*node.edges())
            node.deleted = True
            self.touch(node)

    def touch(self, node: Node) -> None:
        self.touched[node] = None
        self._index(node)

    def save(self) -> None:
        changed = [node for node in self.touched if node.element and not node.deleted]
        removed: dict[str | None, list[str | None]] = {}
        for edge in self.removed:
            removed.setdefault(edge.start.element, []).append(edge.element)
        self._write("delete_edges", list(removed.items()))
        self._write("delete_nodes", [node.element for node in self.touched if node.element and node.deleted])
        # Two items may swap their keys, and Neo4j checks each as it is set.
        self._write("set", [[node.element, {"key": None}] for node in changed if node["key"] != node.stored.get("key")])
        self._write("set", [[node.element, changes] for node in changed if (changes := changed_values(node))])
        new = {node["id"]: node for node in self.touched if not node.element and not node.deleted}
        for row in self._write("create_nodes", [[node.labels, node.properties] for node in new.values()]):
            new[row["id"]].element = row["element"]
        self._write("create_edges", [[e.start.element, e.type, e.end.element, e.properties] for e in self.added])

    def _write(self, query: str, rows: list[Any]) -> list[Row]:
        return [row for batch in batched(rows, BATCH_ROWS) for row in self.writing.run(f"edit/{query}", rows=batch)]

    def _node(self, element: str, labels: list[str], properties: Row) -> Node:
        if element not in self._nodes:
            properties.pop("vector", None)
            self._nodes[element] = Node(self, labels, properties, element)
            self._index(self._nodes[element])
        return self._nodes[element]

    def _index(self, node: Node) -> None:
        if isinstance(node["key"], str):
            self._keys.setdefault(node["key"], {})[node] = None
        if isinstance(node["id"], int) and not (node.deleted and node["id"] in self._ids):
            self._ids[node["id"]] = node


def rehearse[T](database: Database, work: Callable[[Draft], T]) -> T:
    """Work on a draft that is never saved, and that waits for no lock."""
    who = author(database)
    return database.reading(lambda tx: work(Draft(Write(tx, tx.run("align/root")[0]["root"], who))))


def changed_values(node: Node) -> Row:
    """None stands for a property that is taken away."""
    return {name: node[name] for name in node.stored | node.properties if node[name] != node.stored.get(name)}


def caption(label: str, properties: Row) -> str:
    """How a message names a node."""
    if "key" in properties:
        return str(properties["key"])
    words = str(next((properties[name] for name in ("target", "text", "name") if name in properties), ""))
    quoted = f' "{words if len(words) <= 50 else words[:49] + "…"}"' if words else ""
    return f"{LABELS.get(label, label)} {properties.get('id', '')}{quoted}"
