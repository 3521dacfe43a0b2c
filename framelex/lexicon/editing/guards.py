"""What no edit may do to the lexicon. Only what the edit brings about counts, since sources have flaws of their own."""

from collections.abc import Iterable

from framelex.errors import ConflictError
from framelex.lexicon.editing.draft import LABELS, Draft, Edge, Node
from framelex.lexicon.editing.patch import is_computed
from framelex.records import FE_RELATIONS, FRAME_RELATIONS, HIERARCHIES

RELATIONS = (*FRAME_RELATIONS, "RELATED_TO")
DECISIONS = ("ALIGNS_WITH", "REJECTED")


class Refusal(ConflictError):
    """`items` are those whose state stands in the way."""

    def __init__(self, message: str, *items: Node | int) -> None:
        super().__init__(message)
        self.items = [item if isinstance(item, int) else item["id"] for item in items]


def verify(draft: Draft) -> None:
    living = [node for node in draft.touched if not node.deleted]
    _unique_keys(draft, [node for node in living if node["key"] != node.stored.get("key")])
    edges = [edge for edge in draft.added if edge.type in (*RELATIONS, *FE_RELATIONS, *DECISIONS)]
    for types in (RELATIONS, FE_RELATIONS, DECISIONS):
        draft.expand((edge.start for edge in edges if edge.type in types), *types)
    for edge in edges:
        _edge(edge)
    _bindings(draft)
    _annotations(draft, living)
    for node in {*living, *(edge.start for edge in draft.added if edge.type in ("FROM", "TO", "VIA"))}:
        if node.label == "Paraphrase":
            _paraphrase(node)


def cycle(edge: Edge) -> list[Node]:
    """The frames on the way from the edge's start back to it, if it closes a cycle that must not be."""
    if edge.type not in HIERARCHIES:
        return []
    paths = {edge.end: [edge.start, edge.end]}
    level = [edge.end]
    while level and edge.start not in paths:
        edge.start.draft.expand(level, edge.type)
        found = {end: [*paths[node], end] for node in level for end in node.ends(edge.type) if end not in paths}
        paths |= found
        level = list(found)
    return paths.get(edge.start, [])


def twins(edge: Edge) -> list[Edge]:
    """The other edges that say the same of the same two items."""
    alike = (other for other in edge.start.between(edge.end, edge.type) if other is not edge)
    if edge.type in DECISIONS:
        return list(alike)
    return [o for o in alike if (o.start, o.name, o["relation"]) == (edge.start, edge.name, edge["relation"])]


def relation_of(binding: Edge) -> Edge | None:
    """The relation between two frames that a binding of their FEs belongs to."""
    start, end = binding.start.frame, binding.end.frame
    relations = start.out(*RELATIONS) if start else []
    return next((edge for edge in relations if edge.end is end and edge.name == binding["relation"]), None)


def bindings_of(relation: Edge) -> list[Edge]:
    fes, theirs = relation.start.ends("HAS_FE"), set(relation.end.ends("HAS_FE"))
    relation.start.draft.expand(fes, "BINDS_TO")
    return [
        edge for fe in fes for edge in fe.out("BINDS_TO") if edge["relation"] == relation.name and edge.end in theirs
    ]


def _unique_keys(draft: Draft, nodes: list[Node]) -> None:
    draft.fetch(node["key"] for node in nodes if node["key"])
    for node in nodes:
        for other in draft.find(node["key"]) if node["key"] else []:
            if other is not node and other.label == node.label:
                raise Refusal(f"The lexicon has the {LABELS[node.label]} {node} already.", other, node)


def _edge(edge: Edge) -> None:
    start, end = edge.start, edge.end
    if start is end:
        raise Refusal(f"{start} cannot be related to itself.", start)
    if twins(edge):
        raise Refusal(f"The lexicon has {edge} already.", start, end)
    if frames := cycle(edge):
        raise Refusal(f"That would make a cycle of {edge.type}: {' → '.join(map(str, frames))}.", *frames)
    if edge.type in ("REQUIRES", "EXCLUDES"):
        if start.frame is not end.frame:
            raise Refusal(f"An FE {edge.type.lower()} only FEs of its own frame, and {end} is of another.", start, end)
        if {other.type for other in start.between(end, "REQUIRES", "EXCLUDES")} == {"REQUIRES", "EXCLUDES"}:
            raise Refusal(f"{start} and {end} cannot both require and exclude each other.", start, end)
    if (
        edge.type in DECISIONS
        and len(start.between(end, *DECISIONS)) > 1
        and not is_computed(edge.type, edge.properties)
    ):
        raise Refusal(f"{start} and {end} cannot be both linked and ruled out.", start, end)


def _bindings(draft: Draft) -> None:
    new = [edge for edge in draft.added if edge.type == "BINDS_TO"]
    draft.expand((node for edge in new for node in (edge.start, edge.end)), "HAS_FE")
    draft.expand(_frames(edge.start for edge in new), *RELATIONS)
    gone = [edge for edge in draft.removed if edge.type in RELATIONS and not (edge.start.deleted or edge.end.deleted)]
    for binding in new + [binding for relation in gone for binding in bindings_of(relation)]:
        if not relation_of(binding):
            start, end = binding.start, binding.end
            lacking = f"{start.frame} {binding['relation']} {end.frame}"
            raise Refusal(f"{start} can be bound to {end} only with {lacking}.", start, end, *_frames([start, end]))


def _annotations(draft: Draft, living: list[Node]) -> None:
    moved = [edge.start for edge in draft.added if edge.type == "EVOKES"]
    moved += [node for node in living if node.label == "Sentence" and node["text"] != node.stored.get("text")]
    draft.expand((node for node in moved if node.label == "LU"), "OF")
    draft.expand((node for node in moved if node.label == "Sentence"), "IN")
    found = [*living, *(start for node in moved for start in node.starts("OF" if node.label == "LU" else "IN"))]
    found += [edge.start for edge in draft.added if edge.type in ("FILLS", "OF")]
    found += [a for edge in draft.added if edge.type == "HAS_FE" and edge.end.element for a in edge.end.starts("FILLS")]
    annotations = [node for node in dict.fromkeys(found) if node.label == "Annotation"]
    draft.expand(annotations, "OF", "IN", "FILLS")
    draft.expand((lu for annotation in annotations for lu in annotation.ends("OF")), "EVOKES")
    draft.expand((fe for annotation in annotations for fe in annotation.ends("FILLS")), "HAS_FE")
    for annotation in annotations:
        frame, sentence = annotation.frame, next(iter(annotation.ends("IN")), None)
        for fill in annotation.out("FILLS"):
            if frame and fill.end.frame is not frame:
                message = f"{annotation} evokes {frame}, and {fill.end} is a role of another frame."
                raise Refusal(message, annotation, fill.end, *annotation.ends("OF"))
        ends = [
            *(annotation["ends"] or ()),
            *(e for f in annotation.out("FILLS") if not f["sentence"] for e in f["ends"] or ()),
        ]
        if sentence and max(ends, default=0) > len(sentence["text"] or ""):
            raise Refusal(f"{annotation} would reach past the end of its sentence.", annotation, sentence)


def _paraphrase(node: Node) -> None:
    def subject(paraphrase: Node) -> object:
        return [paraphrase.ends(type_) for type_ in ("FROM", "TO", "VIA")], sorted(paraphrase["languages"] or ())

    for frame in node.ends("FROM") if node["origin"] != "relation" else ():
        for other in frame.starts("FROM"):
            if other is not node and other.label == "Paraphrase" and subject(other) == subject(node):
                raise Refusal(f"The lexicon has {other} for the same frames and languages.", other, node)


def _frames(nodes: Iterable[Node]) -> list[Node]:
    return [frame for node in nodes if (frame := node.frame)]
