"""Which frames and FEs of two resources are linked by their sources and names. docs/measures.md has the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from framelex.lexicon.outline import Entry, Outline, Role, Stated
from framelex.records import BERKELEY, SourceId
from framelex.spelling import loose


class Pair(NamedTuple):
    """From the derived item to the original."""

    start: int
    end: int


class Reason(NamedTuple):
    kind: str
    origin: str


def ordered(one: Outline, other: Outline) -> tuple[Outline, Outline]:
    """The derived resource and the original."""

    def dependence(resource: Outline, on: Outline) -> tuple[object, ...]:
        return (
            resource.based_on == on.name,
            sum(addresses(link, on) for frame in resource.frames for link in frame.stated),
            all(frame.status == "borrowed" for frame in resource.frames),
            not resource.version,
            resource.version,
            resource.position,
        )

    return (one, other) if dependence(one, other) > dependence(other, one) else (other, one)


def converse(kind: str) -> str:
    """The kind of a link as seen from its other end."""
    return {"merged": "split", "split": "merged"}.get(kind, kind)


def addresses(link: Stated, resource: Outline) -> bool:
    """A link written against one of Berkeley's releases holds for the others too."""
    return link.to_resource == resource.name or (link.to_resource.startswith(f"{BERKELEY} ") and bool(resource.release))


class Linker:
    """The links from `derived` to `original`. `releases` are the Berkeley releases that are loaded."""

    def __init__(self, derived: Outline, original: Outline, releases: list[Outline]) -> None:
        self.derived, self.original = derived, original
        self._releases = releases
        self._frames = {frame.id: frame for frame in (*derived.frames, *original.frames)}
        # For a frame, the Berkeley frame whose names it uses. That frame's IDs hold in every release.
        self._models: dict[int, Entry] = {}
        self._stated_models: dict[Pair, Entry] = {}
        bases = [self._basis(resource) for resource in (derived, original)]
        if bases[0] and bases[1] and bases[0] is not bases[1] and _share_ids(bases[0], bases[1]):
            for resource, basis in ((derived, bases[0]), (original, bases[1])):
                named = {frame.name: frame for frame in basis.frames}
                own = resource is basis
                self._models |= {f.id: f if own else named[f.name] for f in resource.frames if f.name in named}
        self.unresolved: list[tuple[Entry, Stated]] = []
        """The source's links to frames that the other resource lacks."""

    def frame_links(self) -> dict[Pair, Reason]:
        def lasting_id(frame: Entry) -> SourceId:
            return self._models[frame.id].source_id if frame.id in self._models else None

        links = self._same(self.derived.frames, self.original.frames, lasting_id, lasting_id)
        for frame, link, other in self._stated(self.original, self.derived):
            links[Pair(other.id, frame.id)] = Reason(converse(link.kind), "source")
        for frame, link, other in self._stated(self.derived, self.original):
            links[Pair(frame.id, other.id)] = Reason(link.kind, "source")
        return links

    def role_links(self, frames: Pair) -> dict[Pair, Reason]:
        start, end = self._frames[frames.start], self._frames[frames.end]
        models = self._models.get(start.id), self._models.get(end.id)
        if frames in self._stated_models:
            models = self._stated_models[frames], end

        def lasting_ids(frame: Entry, model: Entry | None) -> Callable[[Role], SourceId]:
            ids = {role.name: role.source_id for role in model.roles} if model else {}
            return lambda role: role.source_id if model is frame else ids.get(role.name)

        return self._same(start.roles, end.roles, lasting_ids(start, models[0]), lasting_ids(end, models[1]))

    def _same[Named: (Entry, Role)](
        self,
        starts: Sequence[Named],
        ends: Sequence[Named],
        start_id: Callable[[Named], SourceId],
        end_id: Callable[[Named], SourceId],
    ) -> dict[Pair, Reason]:
        """Match by Berkeley's IDs, what is left by name, and what is then left by name in any letter case."""
        links: dict[Pair, Reason] = {}
        by_id = "source" if self.derived.release and self.original.release else "name"
        for start, end in _matches(starts, ends, start_id, end_id):
            links[Pair(start.id, end.id)] = Reason("same", by_id)
        taken = {pair.end for pair in links}
        ends = [end for end in ends if end.id not in taken]
        for spelling in (_name, _loose_name):
            linked = {pair.start for pair in links}
            starts = [start for start in starts if start.id not in linked]
            for start, end in _matches(starts, ends, spelling, spelling):
                links[Pair(start.id, end.id)] = Reason("same", "name")
        return links

    def _stated(self, resource: Outline, target: Outline) -> Iterator[tuple[Entry, Stated, Entry]]:
        named = {frame.name: frame for frame in reversed(target.frames)}
        loosely_named = {_loose_name(frame): frame for frame in reversed(target.frames)}
        numbered: dict[SourceId, Entry] = {
            frame.source_id: frame for frame in target.frames if frame.source_id is not None
        }
        models = {
            (release.release, frame.name): frame
            for release in self._releases
            if release.release != target.release and _share_ids(release, target)
            for frame in release.frames
        }
        for frame in resource.frames:
            for link in frame.stated:
                if not addresses(link, target):
                    continue
                model = models.get((link.to_resource, link.to_frame))
                if model and (other := numbered.get(model.source_id)):
                    self._stated_models[Pair(frame.id, other.id)] = model
                    yield frame, link, other
                elif other := named.get(link.to_frame) or loosely_named.get(loose(link.to_frame)):
                    yield frame, link, other
                else:
                    self.unresolved.append((frame, link))

    def _basis(self, resource: Outline) -> Outline | None:
        """The loaded release whose names a resource uses."""
        if resource.release:
            return resource
        cited = Counter(link.to_resource for frame in resource.frames for link in frame.stated)
        wanted = [resource.based_on, *(name for name, _ in cited.most_common())]
        return next((r for name in wanted for r in self._releases if name in (r.name, r.release)), None)


def _name(item: Entry | Role) -> str:
    return item.name


def _loose_name(item: Entry | Role) -> str:
    return loose(item.name)


def _matches[Named: (Entry, Role)](
    starts: Sequence[Named],
    ends: Sequence[Named],
    start_key: Callable[[Named], SourceId],
    end_key: Callable[[Named], SourceId],
) -> Iterator[tuple[Named, Named]]:
    """Each start with the end that has its key. Among several such ends, the one of its own name comes first."""
    keyed: dict[SourceId, list[Named]] = {}
    for end in ends:
        keyed.setdefault(end_key(end), []).append(end)
    for start in starts:
        if (key := start_key(start)) is not None and key in keyed:
            yield start, next((end for end in keyed[key] if end.name == start.name), keyed[key][0])


def _share_ids(one: Outline, other: Outline) -> bool:
    """Whether two resources number their frames alike: any English FrameNet may look like a release of Berkeley's."""
    if one.version and other.version:
        return True
    names = {frame.source_id: frame.name for frame in one.frames if frame.source_id is not None}
    agreed = [names[frame.source_id] == frame.name for frame in other.frames if frame.source_id in names]
    return any(agreed) and 2 * sum(agreed) >= len(agreed)
