"""Add frames, FEs, LUs and semantic types."""

from typing import Any

from framelex.errors import FramelexError
from framelex.lexicon.editing import finding, naming, values
from framelex.lexicon.editing.draft import Draft, Node
from framelex.records import clean_name
from framelex.spelling import split_lu_name

_EXAMPLES = {"Frame": "Commerce_buy", "SemType": "Sentient", "FE": "Commerce_buy/Buyer", "LU": "Commerce_buy/buy.v"}


def add(draft: Draft, label: str, key: str, **given: Any) -> Node:
    """`given` are properties as `values.assign` takes them."""
    key = clean_name(key)
    is_member = label in ("FE", "LU")
    owner, separator, name = key.partition("/" if is_member else ":")
    if not separator or (is_member and ":" not in owner):
        raise FramelexError(f'"{key}" is not the key of {finding.with_article(label)}, as fn17:{_EXAMPLES[label]} is.')
    # A source may have put a slash into the name of a frame.
    if is_member and not draft.get(owner, "Frame") and draft.get(key.rpartition("/")[0], "Frame"):
        owner, _, name = key.rpartition("/")
    node = create(finding.node(draft, owner, "Frame") if is_member else finding.resource(draft, owner), label, name)
    for property_, value in given.items():
        if value is not None:
            values.assign(node, property_, value)
    return node


def create(owner: Node, label: str, written: str) -> Node:
    """A bare item in a frame or in a resource."""
    draft, name = owner.draft, naming.checked(label, written)
    resource = owner["key"] if owner.label == "Resource" else owner["resource"]
    node = draft.create(label, name=name, resource=resource)
    if label == "LU":
        lemma, pos = split_lu_name(name)
        node.set(lemma=lemma, pos=pos)
    if label in ("Frame", "LU"):
        node.set(language=owner["language"], status="defined" if label == "Frame" else None)
    attach(node, owner)
    naming.follow(node)
    naming.refuse_lookalike(node)
    return node


def attach(node: Node, owner: Node) -> None:
    """Put an item into a frame or a resource, and out of the one that it was in."""
    draft = node.draft
    if node.label == "LU":
        draft.disconnect(*node.out("EVOKES"))
        draft.connect(node, "EVOKES", owner)
    elif type_ := {"FE": "HAS_FE", "Frame": "DEFINES"}.get(node.label):
        draft.disconnect(*node.into(type_))
        draft.connect(owner, type_, node)
