"""Labelled sentences as the models take them, and their splits."""

import random
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import regex

from framelex.embeddings import Matrix, Occurrence
from framelex.errors import FramelexError
from framelex.models.words import tidy
from framelex.records import NO_SCHEMA

FOLDS = 5
# A hyphen or an apostrophe inside a word is a part of it.
_PUNCTUATION = regex.compile(r"(?<!\w)\p{P}+|\p{P}++(?!\w)|…|\.\.+")


class Label(NamedTuple):
    schema: str
    metaphor: str = ""
    frame: str = ""
    """The name of the frame that is the metaphor's source domain."""


class Example(NamedTuple):
    language: str
    text: str
    labels: tuple[Label, ...]

    @property
    def schemas(self) -> list[str]:
        return sorted({label.schema for label in self.labels})


def whole(text: str, even: bool) -> Occurrence:
    return Occurrence.whole(evened(Occurrence(tidy(text), ())).text if even else tidy(text))


def evened(occurrence: Occurrence) -> Occurrence:
    """With a capital, a full stop and no other punctuation, which tells where an example is from and not its schema."""
    blanked = _PUNCTUATION.sub(lambda match: " " * len(match[0]), occurrence.text)

    def moved(at: int) -> int:
        return len(" ".join(f"{blanked[:at]}.".split())) - 1

    text = " ".join(blanked.split())
    first = capital if len(capital := text[:1].upper()) == 1 else text[:1]
    return Occurrence(f"{first}{text[1:]}.", tuple((moved(start), moved(end)) for start, end in occurrence.spans))


def examples(rows: Iterable[tuple[str, str, Label]]) -> list[Example]:
    """One example for each text, so that none is on both sides of a split. The rows' order does not matter."""
    found: dict[str, tuple[str, set[Label]]] = {}
    for language, text, label in sorted(rows):
        metaphor = tidy(label.metaphor).upper()
        found.setdefault(tidy(text), (language, set()))[1].add(label._replace(metaphor=metaphor))
    return sorted(Example(language, text, tuple(sorted(labels))) for text, (language, labels) in found.items())


def restricted(some: Iterable[Example], schemas: Collection[str]) -> list[Example]:
    kept = (one._replace(labels=tuple(label for label in one.labels if label.schema in schemas)) for one in some)
    return [one for one in kept if one.labels]


def plain(some: Iterable[Example]) -> list[Example]:
    """The examples that are labelled as having no image schema."""
    return [one for one in some if one.schemas == [NO_SCHEMA]]


def groups(some: Sequence[Example]) -> tuple[list[tuple[str, str]], Matrix]:
    """Each schema with each of its metaphors, sorted, and which of these pairs each example has."""
    pairs = sorted({label[:2] for one in some for label in one.labels})
    columns = {pair: column for column, pair in enumerate(pairs)}
    members = np.zeros((len(some), len(pairs)), np.float32)
    for row, one in zip(members, some, strict=True):
        shared = Counter(schema for schema, _ in {label[:2] for label in one.labels})
        for label in one.labels:
            row[columns[label[:2]]] = 1 / shared[label.schema]
    return pairs, members


def gold(some: Sequence[Example], schemas: Sequence[str]) -> np.ndarray:
    return np.array([[schema in one.schemas for schema in schemas] for one in some], bool).reshape(-1, len(schemas))


def splits(some: Sequence[Example], by_metaphor: bool, seed: int) -> list[tuple[list[Example], list[Example]]]:
    """Five stratified 80/20 splits, whose test parts do not overlap. A metaphor may be kept on one side."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    labels = [one.schemas[0] for one in some]
    families = _families(some) if by_metaphor else None
    if max(Counter(labels).values()) < FOLDS:
        raise FramelexError("Five splits need five examples of some schema. `schemas train --all` needs no split.")
    folds = (StratifiedGroupKFold if by_metaphor else StratifiedKFold)(FOLDS, shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        # A class with fewer than five examples is simply missing from some test parts.
        warnings.simplefilter("ignore", UserWarning)
        places = [(train, test) for train, test in folds.split(labels, labels, families) if len(test)]
    return [([some[at] for at in train], [some[at] for at in test]) for train, test in places]


def shares_metaphors(some: Sequence[Example]) -> bool:
    """Whether a split by metaphor is possible, and differs from a random one."""
    return FOLDS <= len(set(_families(some))) < len(some)


def _families(some: Sequence[Example]) -> list[int]:
    """Examples are in one family if a chain of shared metaphors joins them."""
    from networkx.utils import UnionFind

    joined: UnionFind[object] = UnionFind()
    for number, one in enumerate(some):
        joined.union(number, *(label.metaphor for label in one.labels if label.metaphor))
    numbers: dict[object, int] = {}
    return [numbers.setdefault(joined[number], len(numbers)) for number in range(len(some))]


def part(some: Sequence[Example], share: float, seed: int) -> list[Example]:
    """A stratified share, with at least one example of each schema. A larger share holds every smaller one."""
    classes: dict[str, list[Example]] = {}
    for one in random.Random(seed).sample(some, len(some)):
        classes.setdefault(one.schemas[0], []).append(one)
    return sorted(one for members in classes.values() for one in members[: max(1, round(share * len(members)))])
