"""Delete an item with all that cannot be without it."""

from collections.abc import Iterable

from framelex.errors import ConflictError, FramelexError
from framelex.lexicon.editing import correcting, finding, naming, values
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.items import Item

# For each label, the edges to what goes with it, and whether they point away from it.
_PARTS = {
    "Document": {"IN": False},
    "Sentence": {"IN": False},
    "Frame": {
        "HAS_FE": True,
        "EVOKES": False,
        "HAS_SOURCE_LINK": True,
        "AWAITS": True,
        "FROM": False,
        "TO": False,
        "VIA": False,
    },
    "LU": {"OF": False, "AWAITS": True},
    # A paraphrase that lost a side condition would claim too much, so the whole of it goes.
    "FE": {"FROM": False, "TO": False, "ON": False, "AWAITS": True},
    "SideCondition": {"WHEN": False},
    "Paraphrase": {"MAPS": True, "WHEN": True},
}


def delete(draft: Draft, reference: finding.Reference) -> Node:
    node = finding.node(draft, reference)
    if node.label == "Resource":
        raise FramelexError(f"{node} is a resource, which `framelex remove {node}` deletes.")
    if node.label not in values.PROPERTIES:
        raise FramelexError(f"{node} cannot be deleted on its own.")
    refuse_derived(node)
    refuse_changed(node, reference, "(deleted)")
    remove([node])
    return node


def refuse_changed(node: Node, reference: finding.Reference, fate: str) -> None:
    """Nobody deletes what someone else has written since they looked."""
    for name, was in reference.seen.items() if isinstance(reference, Item) else ():
        if not values.same(node, name, was, values.current(node, name)):
            raise finding.conflict(node, name, was, values.current(node, name), fate)


def refuse_derived(node: Node) -> None:
    if node.label == "Paraphrase" and node["origin"] == "relation":
        advice = "Add one for these frames, which overrules it, or change the relation."
        raise ConflictError(f"{node} follows from a relation, {node['relation']}. {advice}")


def remove(nodes: Iterable[Node]) -> None:
    doomed = dict.fromkeys(nodes)
    level = list(doomed)
    if not level:
        return
    draft = level[0].draft
    while level:
        draft.expand(level)
        level = list({part: None for node in level for part in _parts(node) if part not in doomed})
        doomed |= dict.fromkeys(level)
    draft.disconnect(*correcting.fills_from_outside([node for node in doomed if node.label == "Sentence"]))
    for fe in (node for node in doomed if node.label == "FE"):
        if fe.frame and fe.frame not in doomed and finding.namesake(fe.frame.ends("HAS_FE"), fe["name"]) is fe:
            naming.reincorporate(fe, fe["name"], None)
    draft.delete(doomed)


def _parts(node: Node) -> list[Node]:
    owned = _PARTS.get(node.label, {})
    return [edge.other(node) for edge in node.edges() if owned.get(edge.type) == (edge.start is node)]
