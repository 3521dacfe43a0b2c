"""What a frame model learns from and is asked about."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from framelex.embeddings import Occurrence
from framelex.models.words import fold

TRAIN, DEV, TEST = "train", "dev", "test"
EXEMPLAR = "exemplar"
"""A sentence that a lexicographer picked to show an LU. It says nothing of how common a sense is."""
DEFINITION = "definition"
DEV_SHARE, TEST_SHARE = 0.1, 0.2

Word = tuple[str, str | None]
"""A bare lemma in lower case, with its part of speech."""
Label = list[tuple[int, str]]
"""The IDs and keys of the frames that a model learns as one."""


class Frame(NamedTuple):
    id: int
    key: str
    name: str
    dummy: bool


class Entry(NamedTuple):
    """An LU. `frame` is an index into its inventory's frames."""

    name: str
    lemma: str
    pos: str | None
    frame: int
    definition: str | None

    @property
    def word(self) -> Word:
        return fold(self.lemma), self.pos


class Example(NamedTuple):
    occurrence: Occurrence
    entry: int
    part: str
    complete: bool = False
    """Whether every target of its sentence is annotated, so that the other words evoke nothing."""


@dataclass
class Inventory:
    """The frames that an answer is chosen from, and the lexicon that leads to them."""

    resource: str
    language: str
    frames: list[Frame]
    entries: list[Entry]
    labels: list[list[int]]
    """For each frame, the model's labels that stand for it."""
    kinds: list[str | None]
    """For each frame, the kind of link that leads to them, if one does."""

    @cached_property
    def candidates(self) -> dict[Word, list[int]]:
        found: dict[Word, dict[int, None]] = {}
        for entry in self.entries:
            found.setdefault(entry.word, {})[entry.frame] = None
        return {word: list(frames) for word, frames in found.items()}


@dataclass
class Corpus:
    inventory: Inventory
    examples: list[Example]

    def part(self, *parts: str) -> list[Example]:
        return [example for example in self.examples if example.part in parts]

    def learnt(self) -> list[Example]:
        return self.part(TRAIN, EXEMPLAR)

    def entry(self, example: Example) -> Entry:
        return self.inventory.entries[example.entry]


def fingerprint(text: str) -> int:
    """The same for two copies of a sentence, however each is spaced, punctuated or capitalised."""
    letters = "".join(filter(str.isalnum, fold(text))) or text
    return int.from_bytes(hashlib.blake2b(letters.encode(errors="replace"), digest_size=8).digest()) >> 1


def seeded_part(mark: int) -> str:
    """The part of a sentence or document with this fingerprint. It stays the same when others are added."""
    lot = mark % 1000 / 1000
    return TEST if lot < TEST_SHARE else DEV if lot < TEST_SHARE + DEV_SHARE else TRAIN
