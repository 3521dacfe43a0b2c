"""Find the item that an edit names, and hold the edit against what its author last saw."""

from collections.abc import Iterable
from typing import Any

from framelex.errors import EditConflict, FramelexError, NotFoundError
from framelex.lexicon import history, lookup
from framelex.lexicon.editing.draft import LABELS, Draft, Node
from framelex.lexicon.items import Item
from framelex.records import clean_name
from framelex.spelling import loose

Reference = Item | str | int
"""An item as it was looked up, its key, or its `id`."""
ENTRIES = ("Frame", "FE", "LU")
UNSEEN: Any = ...
"""In the place of the value that an author last saw, where they name none."""


def plain(reference: Reference) -> str | int:
    if isinstance(reference, Item):
        return reference.id
    if isinstance(reference, int):
        return reference
    key = clean_name(reference)
    return int(key) if key.isdecimal() and len(key) < 19 else key


def node(draft: Draft, reference: Reference, *labels: str) -> Node:
    """The item, which must have one of `labels` if any are given."""
    wanted = plain(reference)
    found = draft.find(wanted) or (draft.find(str(wanted)) if isinstance(reference, str) else [])
    if fitting := [one for one in found if one.label in (labels or LABELS)]:
        return min(fitting, key=lambda one: list(LABELS).index(one.label))
    if found and labels:
        raise FramelexError(f"{found[0]} is not {' or '.join(map(with_article, labels))}.")
    if isinstance(wanted, int):
        name = reference.key if isinstance(reference, Item) else f"number {wanted}"
        if last := history.last(draft.writing.transaction, [wanted]):
            raise NotFoundError(f"The lexicon no longer has {name}. It went with {history.cited(last)}.")
        raise NotFoundError(f"The lexicon has no item with the number {wanted}.")
    if last := history.last(draft.writing.transaction, [], wanted):
        raise NotFoundError(f"The lexicon no longer has {wanted}. It went with {history.cited(last)}.")
    raise lookup.no_item(draft.writing.transaction, wanted)


def resource(draft: Draft, name: str) -> Node:
    if not (found := draft.get(name, "Resource")):
        lookup.resource(draft.writing.transaction, name)
    assert found
    return found


def frame_of(member: Node) -> Node:
    if not (frame := member.frame):
        raise FramelexError(f"{member} belongs to no frame. `framelex check` lists such damage.")
    return frame


def namesake(nodes: Iterable[Node], written: str) -> Node | None:
    """The one with this name, which may be typed in any letter case. Of two with one name, the earlier."""
    alike = [one for one in nodes if loose(one["name"] or "") == loose(written) or str(one).endswith(f"/{written}")]
    return min(alike, key=lambda one: (one["name"] != written, one["id"] or 0), default=None)


def role(frame: Node, written: str) -> Node:
    fes = frame.ends("HAS_FE")
    if found := namesake(fes, clean_name(written)):
        return found
    raise lookup.no_role(str(frame), [fe["name"] for fe in fes], written)


def conflict(item: Node, what: str, was: Any, now: Any, yours: Any) -> EditConflict:
    last = history.last(item.draft.writing.transaction, [item["id"]])
    return EditConflict(str(item), what, was, now, yours, history.cited(last) if last else None)


def with_article(label: str) -> str:
    name = LABELS[label]
    return f"an {name}" if name in ("FE", "LU", "annotation") else f"a {name}"
