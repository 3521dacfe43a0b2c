"""Which item of one release is which of another."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from framelex.lexicon.releases.baseline import FIELDS, Item

Matches = dict[tuple[str, str], Item]
"""By the label and the key of a new item, the old one."""


def match(old: Sequence[Item], new: Sequence[Item]) -> Matches:
    """By the source's IDs, where the two number their items alike, and what is left by name within its frame."""
    numbered = list(_pairs(old, new, _number, _number))
    is_numbered_alike = 2 * sum(one.name == other.name for one, other in numbered) >= len(numbered)
    matches: Matches = {}

    def old_frame(item: Item) -> str | None:
        return matches["Frame", item.frame].key if item.frame and ("Frame", item.frame) in matches else None

    for label in FIELDS:
        for one, other in numbered if is_numbered_alike else ():
            # An LU may move. An FE that is in another frame is another role.
            if one.label == label and (label != "FE" or one.frame == old_frame(other)):
                matches[label, other.key] = one
        taken = {one.key for (own, _), one in matches.items() if own == label}
        left = [item for item in old if item.label == label and item.key not in taken]
        unmatched = [item for item in new if item.label == label and (label, item.key) not in matches]
        found = _pairs(left, unmatched, lambda i: (i.frame, _own_key(i)), lambda i: (old_frame(i), _own_key(i)))
        matches |= {(label, other.key): one for one, other in found}
    return matches


def _number(item: Item) -> Hashable:
    return None if item.source_id is None else (item.label, item.source_id)


def _own_key(item: Item) -> str:
    return item.key.removeprefix(f"{item.frame}/")


def _pairs(
    old: Sequence[Item], new: Sequence[Item], old_key: Callable[[Item], Hashable], new_key: Callable[[Item], Hashable]
) -> Iterable[tuple[Item, Item]]:
    """Those with one key, which no other item on either side has."""
    keyed = {old_key(item): item for item in old}
    olds, news = Counter(map(old_key, old)), Counter(map(new_key, new))
    return ((keyed[key], item) for item in new if (key := new_key(item)) and olds[key] == news[key] == 1)
