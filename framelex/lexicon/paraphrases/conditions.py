"""The kinds of side condition. A subclass of `Condition` is all that a new kind needs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol

from framelex.records import SideCondition
from framelex.spelling import primary

HOLDS, FAILS, UNKNOWN = "holds", "fails", "unknown"


class Finding(NamedTuple):
    verdict: str
    reason: str


class Polarity(NamedTuple):
    words: str
    value: str | None
    """One of POLARITIES, or None where nothing can tell."""
    source: str

    @property
    def is_polar(self) -> bool:
        return self.value in ("positive", "negative")

    def __str__(self) -> str:
        return f'"{self.words}" is {self.value or "of unknown polarity"} ({self.source})'


class Side(Protocol):
    """One frame of a paraphrase, with what is known of its sentence."""

    frame: str
    language: str
    fillers: dict[str, str] | None
    """The words of each overt role, or None where there is no sentence."""

    def polarity(self, words: str) -> Polarity: ...

    def predicates(self) -> Iterable[list[Polarity]]:
        """The sentence's predicate, or else the frame's: first those that people have judged, then the rest."""


class Condition(ABC):
    """`roles` belong to the frame that the condition is about, and `others` to the other frame."""

    kinds: ClassVar[dict[str, type[Condition]]] = {}
    example: ClassVar[str]

    def __init_subclass__(cls) -> None:
        Condition.kinds[cls.__name__.lower()] = cls

    def __init__(self, record: SideCondition) -> None:
        self.record = record
        self.side = int(len(record.end) > len(record.start))
        self.roles, self.others = (record.end, record.start) if self.side else (record.start, record.end)

    @property
    def is_well_formed(self) -> bool:
        return bool(self.roles) and not self.others

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def check(self, own: Side, other: Side) -> Finding: ...

    def features(self) -> Iterable[tuple[int, str, str, str]]:
        """For an attribute-value matrix: the side, the attribute, and a feature of it with its value."""
        return [(self.side, role, self.record.kind, "+") for role in self.roles]

    def to_judge(self, own: Side) -> list[str]:
        """The words whose polarity `check` asks for, so that a corpus's go to the model together."""
        return []


class Sentiment(Condition):
    """Several roles are alternatives, such as the event or the thing that someone desires."""

    example = "sentiment Label"

    @property
    def description(self) -> str:
        return f"{' or '.join(self.roles)} has the polarity of the other frame's predicate"

    def to_judge(self, own: Side) -> list[str]:
        overt = [own.fillers[role] for role in self.roles if own.fillers and role in own.fillers]
        return [" ".join(overt)] if overt else []

    def check(self, own: Side, other: Side) -> Finding:
        names = " or ".join(self.roles)
        if own.fillers is None:
            return Finding(UNKNOWN, f"it depends on the {names} of a sentence of {own.frame}")
        if not (words := self.to_judge(own)):
            return Finding(UNKNOWN, f"{names} is not overt, so it has no polarity to compare")
        filler = own.polarity(words[0])
        seen: list[Polarity] = []
        for predicates in other.predicates():
            seen += predicates
            if filler.value in (None, "neutral") and any(one.is_polar for one in seen):
                break
            if alike := [one for one in predicates if one.is_polar and one.value == filler.value]:
                return Finding(HOLDS, f"{filler}, and {_listed(alike)}")
        if not (polar := [one for one in seen if one.is_polar]):
            if len(seen) == 1:
                return Finding(UNKNOWN, f"the predicate has no polarity to compare with: {seen[0]}")
            return Finding(UNKNOWN, f"most predicates of {other.frame} have no polarity to compare with: name an LU")
        if filler.value is None:
            return Finding(UNKNOWN, str(filler))
        if len(seen) == 1:
            return Finding(FAILS, f"{filler}, but {polar[0]}")
        needed = " or ".join(sorted({str(one.value) for one in polar}))
        return Finding(FAILS, f"{filler}, but the predicates of {other.frame} need one that is {needed}")

    def features(self) -> Iterable[tuple[int, str, str, str]]:
        yield from ((self.side, role, "polarity", "α") for role in self.roles)
        yield 1 - self.side, "predicate", "polarity", "α"


class Granularity(Condition):
    example = "granularity Attribute + Value = Chosen"

    @property
    def is_well_formed(self) -> bool:
        return len(self.roles) > 1 and len(self.others) == 1

    @property
    def description(self) -> str:
        return f"{' and '.join(self.roles)} make up the other frame's {self.others[0]}"

    def check(self, own: Side, other: Side) -> Finding:
        whole = self.others[0]
        for side, roles in ((own, self.roles), (other, self.others)):
            if missing := _missing(side, roles):
                return Finding(FAILS, missing)
        if own.fillers is None:
            return Finding(UNKNOWN, f"it depends on whether {whole} divides into {' and '.join(self.roles)}")
        parts = " and ".join(f'"{own.fillers[role]}"' for role in self.roles)
        if other.fillers is None:
            return Finding(HOLDS, f"{parts} are overt, and together fill {whole}")
        filler = other.fillers[whole]
        if primary(own.language) != primary(other.language):
            return Finding(HOLDS, f'{parts} stand for "{filler}"; words are not compared across languages')
        if not (absent := [role for role in self.roles if not _share_a_word(own.fillers[role], filler)]):
            return Finding(HOLDS, f'{parts} make up "{filler}"')
        verdict = FAILS if absent == self.roles else UNKNOWN
        return Finding(verdict, f'{whole} "{filler}" has no word of {" or ".join(absent)}')

    def features(self) -> Iterable[tuple[int, str, str, str]]:
        letters = [chr(ord("a") + at) for at in range(len(self.roles))]
        yield from ((self.side, role, "part", letter) for role, letter in zip(self.roles, letters, strict=True))
        yield 1 - self.side, self.others[0], "parts", " + ".join(letters)


class Presence(Condition):
    example = "presence Prize"

    @property
    def description(self) -> str:
        return f"{' and '.join(self.roles)} must be overt"

    def check(self, own: Side, other: Side) -> Finding:
        if missing := _missing(own, self.roles):
            return Finding(FAILS, missing)
        if own.fillers is None:
            return Finding(UNKNOWN, f"it depends on a sentence of {own.frame}")
        return Finding(HOLDS, ", and ".join(f'{role} is "{own.fillers[role]}"' for role in self.roles))


def of(record: SideCondition) -> Condition | None:
    """None for a condition that someone has made unusable in the graph, or whose kind this program does not know."""
    condition = Condition.kinds[record.kind](record) if record.kind in Condition.kinds else None
    return condition if condition and condition.is_well_formed else None


def written(record: SideCondition, end: str) -> str:
    """As people type it. `end` is the key of the second frame, which is named where only its roles are."""
    ends = record.end if record.start else [f"{end}/{role}" for role in record.end]
    roles = " = ".join(" + ".join(names) for names in (record.start, ends) if names)
    return f"{record.kind} {roles}" + (f" in {', '.join(record.languages)}" if record.languages else "")


def covers(languages: Sequence[str], language: str) -> bool:
    """No languages stand for all, and de covers de-CH."""
    return not languages or any(f"{language}-".startswith(f"{tag}-") for tag in languages)


def _missing(side: Side, roles: list[str]) -> str | None:
    absent = [role for role in roles if side.fillers is not None and role not in side.fillers]
    return f"{' and '.join(absent)} {'is' if len(absent) == 1 else 'are'} not overt" if absent else None


def _listed(alike: list[Polarity]) -> str:
    if len(alike) == 1:
        return str(alike[0])
    names = ", ".join(one.words for one in alike[:3]) + (f" and {len(alike) - 3} more" if len(alike) > 3 else "")
    return f"so are {names} ({', '.join(dict.fromkeys(one.source.partition(',')[0] for one in alike[:3]))})"


def _share_a_word(part: str, whole: str) -> bool:
    """Short words are mostly function words, and count only where there are no others. A compound holds its parts."""
    words, text = re.findall(r"\w+", part.casefold()), whole.casefold()
    if long := [word for word in words if len(word) > 3]:
        return any(word in text for word in long)
    return any(word in (re.findall(r"\w+", text) if word.isascii() else text) for word in words[-1:])
