"""How alike two frames are defined. docs/measures.md states the formula."""

from collections import defaultdict
from typing import NamedTuple

from framelex.lexicon.link_rules import Pair
from framelex.lexicon.linking import Links
from framelex.lexicon.outline import Entry, Role

WEIGHTS = (0.5, 0.25, 0.25)


class Overlap(NamedTuple):
    """Each part is None where neither frame has anything to compare."""

    core: float | None
    roles: float | None
    relations: float | None

    @property
    def score(self) -> float | None:
        parts = [(weight, part) for weight, part in zip(WEIGHTS, self, strict=True) if part is not None]
        return sum(weight * part for weight, part in parts) / sum(weight for weight, _ in parts) if parts else None


def overlaps(links: Links) -> dict[Pair, Overlap]:
    """The overlap of each linked pair of `defined` frames."""
    frames = {frame.id: frame for frame in (*links.derived.frames, *links.original.frames)}
    counterparts: dict[int, set[int]] = defaultdict(set)
    for start, end in (*links.frames, *links.roles):
        counterparts[start].add(end)
        counterparts[end].add(start)
    # A resource that states no relations says nothing against the other's.
    related = all(any(frame.relations for frame in side.frames) for side in (links.derived, links.original))
    return {
        pair: _overlap(frames[pair.start], frames[pair.end], counterparts, related)
        for pair in links.frames
        if frames[pair.start].status == frames[pair.end].status == "defined"
    }


def _overlap(one: Entry, other: Entry, counterparts: dict[int, set[int]], related: bool) -> Overlap:
    core, roles, relations = [], [], []
    for frame, facing in ((one, other), (other, one)):
        for role in frame.roles:
            matches = [match for match in facing.roles if match.id in counterparts[role.id]]
            roles.append(max((1 if match.core_type == role.core_type else 0.5 for match in matches), default=0))
            if _is_core(role):
                core.append(any(map(_is_core, matches)))
        for type_, forward, neighbour in frame.relations:
            if related and counterparts[neighbour]:
                relations.append(any((type_, forward, match) in facing.relations for match in counterparts[neighbour]))
    return Overlap(*(sum(part) / len(part) if part else None for part in (core, roles, relations)))


def _is_core(role: Role) -> bool:
    return role.core_type in ("Core", "Core-Unexpressed")
