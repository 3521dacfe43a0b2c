"""What is known of each frame's words: a model's senses, and the LUs that the resource has besides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from framelex.cypher import Row
from framelex.cypher.driver import Database, Transaction
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache, content_key
from framelex.jobs.frames.inventories import Frames
from framelex.jobs.language.corpus import Hit, Query
from framelex.jobs.language.scope import Scope
from framelex.models.frames.data import Entry, Frame, Inventory
from framelex.models.frames.head import centroids
from framelex.models.frames.model import FrameModel
from framelex.models.language.ranking import Anchor, Evidence, Ranker, Usage
from framelex.models.words import fold

EXAMPLES_OF_AN_LU = 5
WORDS_AT_ONCE = 64
# An English verb looks like a noun without it.
_CITATION = {("en", "v"): "to {}"}


class _Word(NamedTuple):
    lemma: str
    pos: str | None
    language: str
    frequency: int


class Anchored:
    """A ranker of a resource's frames. The model's other frames compete too, and come after `frames`."""

    def __init__(self, database: Database, scope: Scope, model: FrameModel) -> None:
        self._head, self._language = model.head, scope.language
        checkpoint = model.checkpoint
        if model.about["epochs"]:
            # A trained encoder has the revision of the one that it started from, but not its vectors.
            checkpoint = checkpoint._replace(revision=content_key([model.about, model.head.mean.tolist()]).hex())
        self._cache = VectorCache(checkpoint)
        inventory, lus, examples = database.reading(lambda transaction: _read(transaction, scope, model))
        places = [at for at, frame in enumerate(inventory.frames) if _is_offered(frame, scope)]
        self.frames = [inventory.frames[at] for at in places]
        numbers = {at: number for number, at in enumerate(places)}
        self.listed: dict[str, dict[int, list[Entry]]] = {}
        """For each lemma in lower case, its LUs by the number of their frame."""
        for entry in inventory.entries if scope.native else ():
            if entry.frame in numbers:
                self.listed.setdefault(entry.word[0], {}).setdefault(numbers[entry.frame], []).append(entry)

        owners: dict[int, list[int]] = {}
        for at, number in numbers.items():
            for label in inventory.labels[at]:
                owners.setdefault(label, []).append(number)
        others = sorted({sense.label for sense in model.senses} - owners.keys())
        owners |= {label: [number] for number, label in enumerate(others, len(places))}
        words = [_Word(sense.lemma, sense.pos, sense.language, sense.frequency) for sense in model.senses]
        pairs = [(number, row) for row, sense in enumerate(model.senses) for number in owners[sense.label]]
        shown: list[list[Occurrence]] = []

        def add(number: int, word: _Word, occurrences: list[Occurrence]) -> None:
            pairs.append((number, len(words)))
            words.append(word)
            shown.append(occurrences or [Occurrence.whole(word.lemma)])

        for id_, entry in lus.items():
            found = examples.get(id_, {"annotations": 0, "examples": []})
            some = [Occurrence(text, tuple(zip(*bounds, strict=True))) for text, *bounds in found["examples"]]
            add(numbers[entry.frame], _Word(entry.lemma, entry.pos, inventory.language, found["annotations"]), some)
        # Of a frame without words, only the name is known.
        for number in sorted(set(numbers.values()) - {number for number, _ in pairs}):
            add(number, _Word(self.frames[number].name.replace("_", " ").lower(), None, "", 0), [])

        pairs.sort()
        self.words = [words[row] for _, row in pairs]
        """The word of each anchor."""
        cited = [_CITATION.get((word.language, word.pos or ""), "{}").format(word.lemma) for word in words]
        rows = {lemma: row for row, lemma in enumerate(dict.fromkeys(cited))}
        lemmas = self._cache.vectors([*map(Occurrence.whole, rows)], "Placing the lemmas")
        self._moments = geometry.moments(lemmas)
        senses = model.centroids
        if shown:
            groups = np.repeat(np.arange(len(shown)), [*map(len, shown)])
            senses = np.vstack([senses, centroids(self._units([*_flat(shown)]), groups, len(shown))])
        home = scope.language if model.about["languages"] != [scope.language] else None
        anchors = [
            Anchor(number, row, rows[cited[row]], word.pos, word.frequency, word.language == home)
            for (number, row), word in zip(pairs, self.words, strict=True)
        ]
        self.ranker = Ranker(anchors, senses, self._directions(lemmas), bool(model.about["epochs"]))

    def lemmas(self, queries: Sequence[Query]) -> Matrix:
        cited = [_CITATION.get((self._language, one.pos or ""), "{}").format(one.lemma) for one in queries]
        return self._directions(self._cache.vectors([*map(Occurrence.whole, cited)], "Reading the words"))

    def lus(self, query: Query) -> dict[int, Entry]:
        """The word's LUs, by the number of their frame."""
        return {
            number: entry
            for number, entries in self.listed.get(fold(query.lemma), {}).items()
            for entry in entries
            if not query.pos or entry.pos in (None, query.pos)
        }

    def evidence(self, queries: Sequence[Query], hits: Sequence[Sequence[Hit]]) -> Iterator[Evidence]:
        if not queries:
            return
        shown = [
            [hit.occurrence for hit in some] or [Occurrence.whole(query.lemma)]
            for query, some in zip(queries, hits, strict=True)
        ]
        units = np.split(self._units([*_flat(shown)]), np.cumsum([*map(len, shown[:-1])], dtype=int))
        usages = [
            Usage(lemma, own, np.minimum([5 * hit.strength for hit in some] or [1.0], 1.0), query.pos)
            for query, some, lemma, own in zip(queries, hits, self.lemmas(queries), units, strict=True)
        ]
        for start in range(0, len(usages), WORDS_AT_ONCE):
            yield from self.ranker.evidence(usages[start : start + WORDS_AT_ONCE])

    def _units(self, occurrences: list[Occurrence]) -> Matrix:
        return self._head.units(self._cache.vectors(occurrences, "Reading the sentences"))

    def _directions(self, vectors: Matrix) -> Matrix:
        mean, deviation = self._moments
        return geometry.unit((vectors - mean) / deviation)


def _flat(lists: list[list[Occurrence]]) -> Iterator[Occurrence]:
    return (occurrence for some in lists for occurrence in some)


def _is_offered(frame: Frame, scope: Scope) -> bool:
    return frame.key.startswith(f"{scope.frames}:") and not frame.dummy


def _read(
    transaction: Transaction, scope: Scope, model: FrameModel
) -> tuple[Inventory, dict[int, Entry], dict[int, Row]]:
    """The resource, the LUs that the model has not learnt, and their examples."""
    inventory, places = Frames(transaction).inventory(scope.frames, model.labels)
    model.check_inventory(replace(inventory, language=scope.language))
    learnt = {(sense.label, sense.language, sense.lemma, sense.pos) for sense in model.senses}
    lus = {
        id_: entry
        for id_, place in places.items()
        if _is_offered(inventory.frames[(entry := inventory.entries[place]).frame], scope)
        and not any((label, inventory.language, *entry.word) in learnt for label in inventory.labels[entry.frame])
    }
    examples = transaction.run("language/examples", lus=list(lus), limit=EXAMPLES_OF_AN_LU)
    return inventory, lus, {row["id"]: row for row in examples}
