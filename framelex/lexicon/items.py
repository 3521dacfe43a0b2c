"""Frames, FEs and LUs as a script sees them: values as they were when they were looked up."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from framelex.cypher import Row
from framelex.cypher.driver import Database

_EDITABLE = {name: name for name in ("name", "definition", "semtypes", "status", "lemma", "pos", "lexemes")}
_EDITABLE |= {"coreType": "core_type", "coreSets": "core_sets"}


@dataclass(frozen=True, eq=False, repr=False)
class Item:
    id: int
    key: str
    name: str
    resource: str
    definition: str | None
    source_id: int | str | None
    semtypes: list[str]
    _own: dict[str, Any]
    _database: Database

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.key!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and (self.id, self.key) == (other.id, other.key)

    def __hash__(self) -> int:
        return self.id

    @property
    def retired(self) -> bool:
        """Whether its source no longer has it. It is kept because the team uses it."""
        return bool(self._own.get("retired"))

    @property
    def seen(self) -> dict[str, Any]:
        """The properties that an editor can set, as they were. What a borrowed item only shows is not among them."""
        values = {name: getattr(self, own) for name, own in _EDITABLE.items() if hasattr(self, own)}
        return values | dict.fromkeys(["retired", *(["polarity", "incorporatedFE"] * isinstance(self, LU))]) | self._own

    def alignments(self) -> list[Link]:
        """The links that hold between this item and its counterparts in other resources."""
        return self.counterparts()[0]

    def candidates(self) -> list[Candidate]:
        """What `align` proposes as this item's counterpart, best first for each resource."""
        return self.counterparts()[1]

    def counterparts(self) -> tuple[list[Link], list[Candidate]]:
        """The links and the candidates at once."""
        rows = counterpart_rows(self)
        frames = load_frames(self._database, list({row["frame"] for row in rows}))
        items = {
            item.key: item for frame in frames for item in (frame, *(frame.lus if isinstance(self, LU) else frame.fes))
        }
        found = [(items[row["other"]], row) for row in rows if row["other"] in items]
        links = [Link(other, *row["link"]) for other, row in found if row["link"]]
        return links, [Candidate(other, *row["candidate"]) for other, row in found if row["candidate"]]


class Relation(NamedTuple):
    """Two keys and the edge between them, which read as a sentence."""

    start: str
    type: str
    end: str


@dataclass(frozen=True, eq=False, repr=False)
class Frame(Item):
    language: str
    status: str
    relations: list[Relation]
    fes: list[FE] = field(default_factory=list)
    lus: list[LU] = field(default_factory=list)

    @property
    def core_sets(self) -> list[list[FE]]:
        """The sets of core FEs of which a sentence need express only one."""
        numbers = sorted({number for fe in self.fes for number in fe.core_sets})
        return [[fe for fe in self.fes if number in fe.core_sets] for number in numbers]


@dataclass(frozen=True, eq=False, repr=False)
class FE(Item):
    frame: Frame
    core_type: str | None
    core_sets: list[int]
    requires: list[str]
    excludes: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class LU(Item):
    frame: Frame
    language: str
    lemma: str
    pos: str | None
    status: str | None
    lexemes: list[str]
    annotation_count: int


class Link(NamedTuple):
    other: Item
    kind: str
    """Describes the derived item: this one if `derived`, and otherwise the other."""
    origin: str
    derived: bool
    lexicographic: float | None
    usage: float | None
    examples: int | None
    other_examples: int | None


class Candidate(NamedTuple):
    other: Item
    rank: int
    score: float
    usage: float | None


def counterpart_rows(item: Item) -> list[Row]:
    """Each has the `other` item's key, and the further fields of its `link` or its `candidate`."""
    return item._database.read("lookup/counterparts", id=item.id)


def load_frames(database: Database, keys: list[str]) -> list[Frame]:
    """Frames with their FEs and LUs, in one query."""
    frames = []
    for row in database.read("lookup/frames", keys=keys) if keys else []:
        *item, language, status = row["frame"]
        frame = Frame(*item, database, language, status, [Relation(*relation) for relation in row["relations"]])  # type: ignore[call-arg]
        frame.fes.extend(FE(*item, database, frame, *own) for item, own in row["fes"])  # type: ignore[call-arg]
        frame.lus.extend(LU(*item, database, frame, *own) for item, own in row["lus"])  # type: ignore[call-arg]
        frames.append(frame)
    return frames
