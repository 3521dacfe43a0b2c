"""A lemma's occurrences, each with its likely frames, and annotations made from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from framelex import markup, progress
from framelex.cypher import Row, Rows
from framelex.embeddings import Occurrence
from framelex.errors import FramelexError
from framelex.jobs.language.corpus import Hit, Query
from framelex.jobs.language.suggesting import SENTENCES, Reading, Suggester, query
from framelex.lemmas import lemmatise
from framelex.lexicon import Lexicon
from framelex.models.frames.data import Entry
from framelex.models.language.vocabulary import SURE
from framelex.models.words import fold, words
from framelex.records import clean_name
from framelex.spelling import split_lu_name

if TYPE_CHECKING:
    from framelex.lexicon.editing.changes import Change

COLUMNS = [
    *("left", "word", "right", "annotated", "frame", "score", "alternatives", "guessed"),
    *("resource", "document", "sentence", "start", "end", "annotation"),
]
ORDERS = ("corpus", "left", "right", "form", "frame")
LIMIT = 100
OFFERS = 5
_AT_ONCE = 200


class Concordance:
    """The occurrences of a lemma, an LU's name or an LU's key. The options are those of Suggester."""

    def __init__(self, lexicon: Lexicon, word: str, language: str | None = None, **options: Any) -> None:
        self._lexicon = lexicon
        resource, colon, rest = word.partition(":")
        if colon and "/" in rest and resource in lexicon:
            lu = lexicon.lu(word)
            self.query, options["frames"] = Query(lu.lemma or lu.name, lu.pos), options.get("frames") or resource
        else:
            self.query = query(word)
        self._suggester = Suggester(lexicon, language, **options)
        self.scope = self._suggester.scope
        if self.scope.native and not options.get("corpus") and len(self.scope.corpora) > 1:
            # Annotations belong in the resource's own sentences, where it has any.
            options.update(frames=self.scope.frames, corpus=self.scope.frames)
            own = Suggester(lexicon, language, **options)
            self._suggester = own if own.corpus else self._suggester
        self._suggester.need_corpus()

    def hits(self, limit: int | None = LIMIT, unannotated: bool = False) -> list[Hit]:
        if limit is not None and limit < 1:
            raise FramelexError("A concordance needs room for at least one line.")
        corpus, lemma = self._suggester.corpus, self.query.lemma
        every = (hit for hit in corpus.occurrences(self.query) if not (unannotated and hit.annotated()))
        found = list(islice(every, limit))
        if next(every, None):
            count = corpus.count(self.query)
            progress.note(f"These are the first {limit:,}, of about {count:,} sentences. --limit gives more")
        if not found:
            progress.note(f'The corpus has no {"unannotated " * unannotated}occurrence of "{lemma}"')
        if fold(usual := lemmatise(lemma, self.scope.language) or lemma) != fold(lemma):
            progress.note(f'"{lemma}" may be a form of "{usual}", which would find its other forms too')
        return found

    def offers(self, hits: Sequence[Hit]) -> Iterator[list[tuple[str, float]]]:
        """For each occurrence, the keys of its likeliest frames with their probabilities.

        An LU that `annotate` adds meanwhile counts for those that are still to come.
        """
        for start in range(0, len(hits), _AT_ONCE):
            anchored = self._suggester.anchored
            (evidence,) = anchored.evidence([self.query], [hits[start : start + _AT_ONCE]])
            for own in evidence.occurrences:
                here = self._reading.evidence._replace(occurrences=own[None])
                scores = anchored.ranker.of_occurrences(here, list(anchored.lus(self.query)))[0, : len(anchored.frames)]
                best = np.argsort(-scores, kind="stable")[:OFFERS]
                yield [(anchored.frames[number].key, round(float(scores[number]), 4)) for number in best]

    def rows(self, hits: Sequence[Hit], *, offer: bool = True, sort: str = "corpus") -> Rows:
        if sort not in ORDERS:
            raise FramelexError(f'There is no order "{sort}". Choose from {", ".join(ORDERS)}.')
        rows = []
        for hit, offers in zip(hits, self.offers(hits) if offer else [[]] * len(hits), strict=True):
            text, spans = hit.occurrence
            (start, _), (_, end), annotated = spans[0], spans[-1], hit.annotated()
            names = [key.partition(":")[2] for key, _ in offers]
            is_open = offers and self.scope.native and not (annotated and self._id(hit))
            values = (
                *(text[:start], text[start:end], text[end:], annotated),
                *((names[0], offers[0][1]) if offers else (None, None)),
                *(names[1:], hit.strength < SURE, hit.sentence["resource"], hit.sentence["document"]),
                *(hit.sentence["id"], start, end, _typed(hit.occurrence, self.lu(offers[0][0])) if is_open else None),
            )
            rows.append(dict(zip(COLUMNS, values, strict=True)))
        keys: dict[str, Callable[[Row], Any]] = {
            "left": lambda row: [fold(row["left"][slice(*span)]) for span in reversed(words(row["left"]))],
            "right": lambda row: [fold(row["right"][slice(*span)]) for span in words(row["right"])],
            "form": lambda row: fold(row["word"]),
            "frame": lambda row: (row["frame"] or "", -(row["score"] or 0)),
        }
        return Rows(COLUMNS, sorted(rows, key=keys[sort]) if sort in keys else rows)

    def frame(self, name: str) -> str:
        """The key of the resource's frame with this name or key."""
        return self._suggester.frame_key(name)

    def lu(self, frame: str) -> str:
        """The key that the word has as an LU of the frame, or would have."""
        return self._suggester.lu_key(self.query, self._reading.evidence.pos, self._suggester.number(frame))

    def is_listed(self, frame: str) -> bool:
        return self._suggester.number(frame) in self._suggester.anchored.lus(self.query)

    def check_writable(self) -> None:
        if not self.scope.native:
            raise FramelexError(
                f"{self.scope.frames} is not in {self.scope.language}, so it cannot hold these annotations. "
                f"Start a resource with `framelex new NAME --lang {self.scope.language} --from {self.scope.frames}`."
            )

    def annotate(
        self,
        hit: Hit,
        frame: str,
        roles: Sequence[markup.Mark] = (),
        name: str | None = None,
        reason: str | None = None,
    ) -> Change:
        """`name` is that of the LU, which is added if it is new. Another resource's sentence is copied."""
        self.check_writable()
        key = f"{frame}/{clean_name(name)}" if name else self.lu(frame)
        typed = _typed(hit.occurrence, key, roles)
        change = self._lexicon.add_annotation(typed, sentence=self._id(hit), reason=reason)
        number, name = self._suggester.number(frame), key[len(frame) + 1 :]
        listed = self._suggester.anchored.listed.setdefault(fold(self.query.lemma), {})
        listed.setdefault(number, []).append(Entry(name, *split_lu_name(name), number, None))
        return change

    @cached_property
    def _reading(self) -> Reading:
        """The word as a whole, from a sample that does not depend on which lines are shown."""
        return next(self._suggester.read([self.query], SENTENCES))

    def _id(self, hit: Hit) -> int | None:
        return int(hit.sentence["id"]) if hit.sentence["resource"] == self.scope.frames else None


def _typed(occurrence: Occurrence, lu: str, roles: Sequence[markup.Mark] = ()) -> str:
    return markup.render(occurrence.text, [*roles, *(markup.Mark(lu, span) for span in occurrence.spans)])


def concordance(
    lexicon: Lexicon,
    word: str,
    language: str | None = None,
    *,
    limit: int | None = LIMIT,
    unannotated: bool = False,
    offer: bool = True,
    sort: str = "corpus",
    **options: Any,
) -> Rows:
    """A row for each occurrence of a lemma. With `offer`, its `annotation` is ready for `Lexicon.add_annotation`."""
    lines = Concordance(lexicon, word, language, **options)
    return lines.rows(lines.hits(limit, unannotated), offer=offer, sort=sort)
