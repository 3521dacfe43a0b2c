"""Which examples a model sees. Exemplars are too many to read them all, so they are spent where they matter."""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from framelex.embeddings import Occurrence
from framelex.models.frames.data import DEFINITION, EXEMPLAR, TRAIN, Corpus, Entry, Example, Word
from framelex.models.words import cropped, words

REACH = 10
SHORT_ENOUGH = 80
DEFINITION_REACH = 14
# For an LU that shares its word with another and for one that does not: the fewest exemplars, the most, and how many
# for the square root of the word's frequency in a million.
QUOTAS = {True: (3, 25, 1.5), False: (1, 4, 0.3)}
_CREDIT = re.compile(r"^\s*[A-Z]{2,4}\s*[:;]\s*")


class Lesson(NamedTuple):
    occurrence: Occurrence
    corpus: int
    word: Word
    label: int
    part: str


def lessons(corpora: list[Corpus], exemplars: float, seed: int) -> list[Lesson]:
    """All running text, and unless `exemplars` is 0, the definitions and that multiple of the quotas of exemplars."""
    chosen: list[Lesson] = []
    for number, corpus in enumerate(corpora):
        examples = corpus.part(TRAIN)
        if exemplars:
            examples += _exemplars(corpus, _quota(corpus, exemplars), seed)
            examples += _definitions(corpus)
        chosen += _lessons(number, corpus, examples)
    return chosen


def few(every: list[Lesson], size: int, key: Callable[[Lesson], object]) -> list[Lesson]:
    """Up to `size` lessons for each value of `key`, the earlier ones first."""
    seen: Counter[object] = Counter()
    kept = []
    for lesson in every:
        seen[key(lesson)] += 1
        if seen[key(lesson)] <= size:
            kept.append(lesson)
    return kept


def other_words(corpus: Corpus, part: str) -> list[Occurrence]:
    """The words that evoke nothing. Only a sentence that is annotated completely has any."""
    covered: dict[str, set[int]] = {}
    for (text, spans), _, _, complete in corpus.part(part):
        if complete:
            covered.setdefault(text, set()).update(*(range(*span) for span in spans))
    return [
        Occurrence(text, (span,)) for text, at in covered.items() for span in words(text) if at.isdisjoint(range(*span))
    ]


def _lessons(number: int, corpus: Corpus, examples: Iterable[Example]) -> Iterable[Lesson]:
    for example in examples:
        entry = corpus.entry(example)
        for label in corpus.inventory.labels[entry.frame][:1]:
            yield Lesson(example.occurrence, number, entry.word, label, example.part)


def _quota(corpus: Corpus, scale: float) -> Callable[[Entry], int]:
    counts: Counter[str] = Counter()
    for text in {example.occurrence.text for example in corpus.learnt()}:
        counts.update(text.lower().split())
    millions = max(counts.total(), 1) / 1e6

    def quota(entry: Entry) -> int:
        fewest, most, factor = QUOTAS[len(corpus.inventory.candidates[entry.word]) > 1]
        return math.ceil(scale * min(max(round(factor * math.sqrt(counts[entry.word[0]] / millions)), fewest), most))

    return quota


def _exemplars(corpus: Corpus, quota: Callable[[Entry], int], seed: int) -> list[Example]:
    by_entry: dict[int, list[Example]] = {}
    for example in corpus.part(EXEMPLAR):
        by_entry.setdefault(example.entry, []).append(example)
    chosen = []
    for number, examples in by_entry.items():
        entry = corpus.inventory.entries[number]
        random.Random(f"{seed} {entry.name}").shuffle(examples)
        examples.sort(key=lambda example: max(len(example.occurrence.text), SHORT_ENOUGH))
        chosen += [one._replace(occurrence=cropped(one.occurrence, REACH)) for one in examples[: quota(entry)]]
    return chosen


def _definitions(corpus: Corpus) -> Iterable[Example]:
    """An LU's lemma before its definition stands in for a sentence. With neither, the lemma alone does."""
    shown = {example.entry for example in corpus.learnt()}
    for number, entry in enumerate(corpus.inventory.entries):
        definition = _CREDIT.sub("", entry.definition or "").strip()
        if (definition or number not in shown) and not corpus.inventory.frames[entry.frame].dummy:
            text = f" {entry.lemma}: {definition}" if definition else f" {entry.lemma}"
            yield Example(cropped(Occurrence(text, ((1, 1 + len(entry.lemma)),)), DEFINITION_REACH), number, DEFINITION)
