"""Propose frames for a word, and LUs for a frame."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.embeddings import Matrix
from framelex.errors import FramelexError
from framelex.jobs.frames import training
from framelex.jobs.language.anchoring import Anchored
from framelex.jobs.language.corpus import Corpus, Hit, Query
from framelex.jobs.language.scope import Scope
from framelex.lexicon import Lexicon, lookup
from framelex.loaders import word_lists
from framelex.loaders.corpus_builder import framenet_pos
from framelex.models.language.ranking import Evidence
from framelex.models.language.vocabulary import LIKELY, SURE
from framelex.models.words import fold, words
from framelex.records import clean_name
from framelex.spelling import split_lu_name

FRAME_COLUMNS = ["word", "frame", "rank", "score", "key", "lu", "listed", "like", "sentences", "example"]
LU_COLUMNS = ["word", "pos", "lu", "rank", "score", "frameRank", "like", "sentences", "examples"]
SENTENCES = 20
VOCABULARY = 20_000
# For each LU that is asked for: the words that are ranked alone, and those whose sentences are then read.
_RANKED, _READ = 25, 4
_SENTENCES_OF_A_CANDIDATE = 8
_WORDS_AT_ONCE = 2000
_STEM, _SHORT_ENDING = 4, 2


class Reading(NamedTuple):
    """What a word's sentences say of it."""

    query: Query
    hits: list[Hit]
    evidence: Evidence
    scores: Matrix


class Suggester:
    """Suggestions for one language. It loads its model once, and sees the LUs and the corpus as they are at first use.

    `frames` names the resource whose frames are given, and only its LUs and annotations count as knowledge of the
    language. `corpus` names the resources whose sentences are read, which by default are all in the language.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        language: str | None = None,
        *,
        frames: str | None = None,
        corpus: str | Sequence[str] | None = None,
        model: training.Model | None = None,
        encoder: str | None = None,
        sentences: int = SENTENCES,
    ) -> None:
        if sentences < 0:
            raise FramelexError("The number of sentences cannot be below 0.")
        self.lexicon, self._model, self._encoder, self._sentences = lexicon, model, encoder, sentences
        self.scope = lexicon.database.reading(lambda transaction: Scope.of(transaction, language, frames, corpus))

    @cached_property
    def corpus(self) -> Corpus:
        scope = self.scope
        return Corpus(self.lexicon.database, scope.corpora, scope.language, scope.frames if scope.native else None)

    @cached_property
    def anchored(self) -> Anchored:
        if not self.scope.has_frames:
            raise FramelexError(
                f"{self.scope.frames} has no frames to give. Import a FrameNet, or name one with --frames."
            )
        model = training.chosen(self.lexicon, self._model, [self.scope.teacher], self._encoder)
        return Anchored(self.lexicon.database, self.scope, model)

    def frames(self, words: str | Iterable[str], *, top: int = 5) -> Rows:
        """The `top` frames of each word, which is a lemma or an LU's name, as in "köpa" or "köpa.v"."""
        if top < 1:
            raise FramelexError("A word needs at least one frame.")
        written = list(dict.fromkeys([words] if isinstance(words, str) else words))
        rows, bare = [], 0
        for word, reading in zip(written, self.read([*map(query, written)], self._sentences), strict=True):
            bare += not reading.hits
            best = np.argsort(-reading.scores[: len(self.anchored.frames)], kind="stable")[:top]
            for rank, (number, row) in enumerate(zip(best, self._rows(reading, best, 1), strict=True), 1):
                frame = self.anchored.frames[number]
                row |= {"word": word, "frame": frame.name, "key": frame.key, "rank": rank}
                row["example"] = next(iter(row["examples"]), None)
                rows.append({column: row[column] for column in FRAME_COLUMNS})
        if bare and self._sentences:
            which = f'"{written[0]}"' if len(written) == 1 else f"{bare:,} of the {len(written):,} words"
            progress.note(
                f"There are no sentences in {self.scope.language} for {which}, so those suggestions are weaker"
            )
        return Rows(FRAME_COLUMNS, rows)

    def lus(self, frame: str, words: Iterable[str] | None = None, *, limit: int = 20, examples: int = 2) -> Rows:
        """The lemmas of the corpus, or of `words`, that are likeliest to evoke a frame and are not its LUs yet."""
        if limit < 1 or examples < 0:
            raise FramelexError("Ask for at least one LU, and for no fewer than 0 examples.")
        key = self.frame_key(frame)
        queries = self._vocabulary() if words is None else list(dict.fromkeys(map(query, words)))
        anchored, number = self.anchored, self.number(key)
        if not (queries := [one for one in queries if number not in anchored.lus(one)]):
            return Rows(LU_COLUMNS, [])
        affinity = anchored.ranker.affinity(anchored.lemmas(queries), number)
        queries = [queries[at] for at in np.argsort(-affinity, kind="stable")[: _RANKED * max(limit, 10)]]
        if words is None:
            queries = self._without_forms(queries, number)

        def best(readings: Iterator[Reading], size: int) -> list[Reading]:
            return sorted(readings, key=lambda reading: -reading.scores[number])[:size]

        queries = [reading.query for reading in best(self.read(queries, 0), _READ * max(limit, 10))]
        rows = []
        for rank, reading in enumerate(
            best(self.read(queries, min(self._sentences, _SENTENCES_OF_A_CANDIDATE)), limit)
        ):
            (row,) = self._rows(reading, [number], examples)
            place = int((reading.scores > reading.scores[number]).sum()) + 1
            row |= {"word": reading.query.lemma, "pos": reading.evidence.pos, "rank": rank + 1, "frameRank": place}
            rows.append({column: row[column] for column in LU_COLUMNS})
        return Rows(LU_COLUMNS, rows)

    def read(self, queries: Sequence[Query], sentences: int) -> Iterator[Reading]:
        for start in range(0, len(queries), _WORDS_AT_ONCE):
            some = queries[start : start + _WORDS_AT_ONCE]
            found = self.corpus.samples(some, sentences) if sentences else [[] for _ in some]
            for one, hits, evidence in zip(some, found, self.anchored.evidence(some, found), strict=True):
                yield Reading(one, hits, evidence, self.anchored.ranker.of_word(evidence, bool(hits)))

    def frame_key(self, frame: str) -> str:
        """The key of the resource's frame with this name or key."""
        key = frame if frame.startswith(f"{self.scope.frames}:") else f"{self.scope.frames}:{frame}"
        return self.lexicon.database.reading(lambda transaction: lookup.frame_key(transaction, key))

    def number(self, key: str) -> int:
        for number, frame in enumerate(self.anchored.frames):
            if frame.key == key:
                return number
        raise FramelexError(f"{key} is a dummy frame, or was added just now, so it is not among those proposed.")

    def need_corpus(self, otherwise: str = "") -> None:
        if not self.corpus:
            raise FramelexError(
                f"There are no sentences in {self.scope.language}. "
                f"Add some, as in `framelex import corpus.txt --as NAME --add`{otherwise}."
            )

    def lu_key(self, query: Query, pos: str | None, number: int) -> str:
        """The key that the word has as an LU of this frame, or would have."""
        entry = self.anchored.lus(query).get(number)
        name = entry.name if entry else f"{query.lemma}.{pos}" if pos else query.lemma
        return f"{self.anchored.frames[number].key}/{name}"

    def _rows(self, reading: Reading, numbers: Iterable[int], examples: int) -> Iterator[Row]:
        query, hits, evidence, scores = reading
        chances = self.anchored.ranker.of_occurrences(evidence)
        count = self.corpus.count(query) if hits else 0
        for number in numbers:
            order = sorted(range(len(hits)), key=lambda at: (hits[at].strength < SURE, -chances[at, number]))
            like = self.anchored.words[evidence.nearest[number]]
            yield {
                "score": round(float(scores[number]), 4),
                "lu": self.lu_key(query, evidence.pos, number) if self.scope.native else None,
                "listed": number in self.anchored.lus(query),
                "like": f"{like.lemma}.{like.pos}" if like.pos else like.lemma,
                "sentences": count,
                "examples": [hits[at].occurrence.marked() for at in order if hits[at].strength >= LIKELY][:examples],
            }

    def _vocabulary(self) -> list[Query]:
        self.need_corpus(", or name a word list with --file")
        spellings: dict[str, str] = {}
        for reading, _ in self.corpus.lemmas().most_common(VOCABULARY):
            spellings.setdefault(fold(reading.lemma), reading.lemma)
        return [Query(lemma) for lemma in spellings.values() if len(lemma) <= word_lists.MAX_LENGTH]

    def _without_forms(self, queries: list[Query], number: int) -> list[Query]:
        """A form that the lemmatiser lacks gives way to a known lemma, or to a commoner form of the same word."""
        counts = {fold(one.lemma): (one.known, count) for one, count in sorted(self.corpus.lemmas().items())}
        listed = [Query(lemma) for lemma, frames in self.anchored.listed.items() if number in frames]
        vocabulary, taken, kept = self.corpus.vocabulary, set[str](), set()
        for one in [*listed, *sorted(queries, key=lambda one: counts[fold(one.lemma)], reverse=True)]:
            lemma = fold(one.lemma)
            stems = {lemma[:end] for end in range(max(len(lemma) - _SHORT_ENDING, _STEM), len(lemma) + 1)} | {lemma}
            if one in listed or counts[lemma][0] or taken.isdisjoint(stems):
                kept.add(one)
                forms = (form for form, strength in vocabulary.of(lemma).items() if strength >= LIKELY)
                taken.update(stems, (fold(vocabulary.forms[form][0].lemma) for form in forms))
        return [one for one in queries if one in kept]


def query(written: str) -> Query:
    """What follows the last dot is a part of speech only if it names one, so that "e.g." stays whole."""
    written = clean_name(" ".join(written.split()))
    if not words(written) or len(written) > word_lists.MAX_LENGTH:
        raise FramelexError(f'"{written[:30]}" is not a word of 1 to {word_lists.MAX_LENGTH} characters.')
    lemma, pos = split_lu_name(written)
    if pos and not framenet_pos(pos):
        return Query(written)
    return Query(lemma, pos and framenet_pos(pos))


def suggest_frames(
    lexicon: Lexicon, words: str | Iterable[str], language: str | None = None, *, top: int = 5, **options: Any
) -> Rows:
    """The likeliest frames of a word, or of each of several. The options are those of Suggester."""
    return Suggester(lexicon, language, **options).frames(words, top=top)


def suggest_lus(
    lexicon: Lexicon,
    frame: str,
    words: Iterable[str] | None = None,
    language: str | None = None,
    *,
    limit: int = 20,
    examples: int = 2,
    **options: Any,
) -> Rows:
    """New LUs for the frame with this key, from the corpus or from `words`. The options are those of Suggester."""
    key = lexicon.database.reading(lambda transaction: lookup.frame_key(transaction, frame))
    suggester = Suggester(lexicon, language, frames=key.partition(":")[0], **options)
    return suggester.lus(key, words, limit=limit, examples=examples)
