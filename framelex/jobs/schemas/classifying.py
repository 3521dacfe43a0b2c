"""Give sentences their image schemas, and say why."""

import copy
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched

import numpy as np

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.embeddings import Matrix, Occurrence
from framelex.errors import FramelexError
from framelex.jobs.schemas import training
from framelex.jobs.schemas.training import Model
from framelex.lexicon import Lexicon, lookup
from framelex.loaders import texts
from framelex.loaders.texts import Piece
from framelex.models import aggregation, explaining
from framelex.models.explaining import Explanation
from framelex.models.schemas.model import SchemaModel
from framelex.models.schemas.settings import THRESHOLD, USUAL_NAME
from framelex.models.words import tidy
from framelex.records import NO_SCHEMA
from framelex.spelling import primary

COLUMNS = ["file", "row", "start", "end", "text", "schema", "score", "rank", "none"]
SENTENCES_AT_ONCE = 512
SURVEY_SAMPLES = 500
"""The variants of each sentence of a corpus, where the noise of single explanations averages out."""


@dataclass
class Survey:
    """What a model attends to in a corpus."""

    words: Rows
    """For each language, class and aggregation, the top words."""
    picks: list[tuple[str, Explanation]]
    """The telling examples, each with its language."""
    sizes: dict[str, int]
    """The sentences that were explained in each language."""


class SchemaClassifier:
    """Loads a model once, for any number of texts. With `always`, the answer is never NONE."""

    def __init__(
        self, model: Model | SchemaModel = USUAL_NAME, *, threshold: float = THRESHOLD, always: bool = False
    ) -> None:
        if not 0 <= threshold <= 1:
            raise FramelexError("The threshold lies between 0 and 1.")
        self._model, self._threshold = training.load(model), threshold
        if always:
            # The caller's model keeps its detector.
            self._model = copy.copy(self._model)
            self._model.detector = None

    def classify(self, text: str, language: str = "en") -> Rows:
        """A row for each schema of each sentence. The language only tells where sentences end."""
        return Rows(COLUMNS, [row for rows in self.stream(texts.from_text(text, primary(language))) for row in rows])

    def stream(self, pieces: Iterable[Piece]) -> Iterator[Rows]:
        """The same for any number of sentences, some hundreds at a time."""
        for chunk in batched(pieces, SENTENCES_AT_ONCE):
            answers, rows = self._model.classify([piece.text for piece in chunk]), []
            columns = (answers.schemas, answers.plain.tolist(), answers.best(), answers.chosen(self._threshold))
            for (text, start, file, row), scores, plain, best, chosen in zip(chunk, *columns, strict=True):
                found = [(self._model.schemas[at], float(scores[at])) for at in np.argsort(-scores) if chosen[at]]
                for rank, (schema, score) in enumerate([(NO_SCHEMA, plain)] if best == len(scores) else found, 1):
                    values = (file, row, start, start + len(text), text, schema, round(score, 4), rank, round(plain, 4))
                    rows.append(dict(zip(COLUMNS, values, strict=True)))
            yield Rows(COLUMNS, rows)

    def explain(self, sentence: str, *, samples: int = explaining.SAMPLES, seed: int = 0) -> Explanation:
        """Each word's weight for and against each schema, and NONE if the model can answer that."""
        model, text = self._model, tidy(sentence)
        classes = model.classes if model.detector else model.schemas
        if not text:
            raise FramelexError("There is no sentence to explain.")

        def probabilities(variants: list[Occurrence]) -> Matrix:
            # The schemas' probabilities do not depend on NONE's, as in `classify`.
            return np.column_stack(model.classify([variant.text for variant in variants]))[:, : len(classes)]

        found = explaining.explain(text, classes, probabilities, samples, seed)
        return found._replace(best=int(model.classify([text]).best()[0]))

    def survey(
        self,
        sentences: Iterable[tuple[str, str]],
        *,
        limit: int = 100,
        top: int = 10,
        picks: int = 5,
        samples: int = SURVEY_SAMPLES,
        seed: int = 0,
    ) -> Survey:
        """Explain up to `limit` sentences of each language, given as (language, text), that the model has not seen."""
        explaining.check(samples, seed)
        chosen = self._sample(sentences, limit, seed)
        survey = Survey(Rows(["language", "schema", "aggregation", "rank", "word", "weight", "sentences"], []), [], {})
        with progress.bar("Explaining", sum(map(len, chosen.values())), " sentences") as bar:
            for language, some in chosen.items():
                explanations = []
                for text in some:
                    explanations.append(self.explain(text, samples=samples, seed=seed))
                    bar.update()
                survey.words += _top_words(language, explanations, top)
                survey.picks += [
                    (language, explanations[at]) for at in aggregation.submodular_pick(explanations, picks)
                ]
                survey.sizes[language] = len(some)
        return survey

    def _sample(self, sentences: Iterable[tuple[str, str]], limit: int, seed: int) -> dict[str, list[str]]:
        found: dict[str, set[str]] = {}
        for language, text in sentences:
            found.setdefault(primary(language), set()).add(tidy(text))
        chosen = {}
        for language, some in sorted(found.items()):
            every = sorted(filter(None, some))
            if new := [text for text, seen in zip(every, self._model.has_seen(every), strict=True) if not seen]:
                chosen[language] = random.Random(seed).sample(new, min(limit, len(new)))
        if not chosen:
            raise FramelexError("There is no sentence here that the model has not learnt from.")
        return chosen


def sentences_of(lexicon: Lexicon, resource: str, language: str | None = None) -> list[tuple[str, Piece]]:
    """A resource's sentences, or those in one language, each with its language. They are numbered among all."""
    code = language and primary(language)

    def read(transaction: Transaction) -> list[tuple[str, Piece]]:
        lookup.resource(transaction, resource)
        return [
            (row["language"], Piece(row["text"], 0, None, number))
            for number, row in enumerate(transaction.stream("schemas/sentences", resource=resource), 1)
            if not code or primary(row["language"]) == code
        ]

    if not (sentences := lexicon.database.reading(read)):
        raise FramelexError(f"{resource} has no sentences{f' in {code}' if code else ''}.")
    return sentences


def _top_words(language: str, explanations: list[Explanation], top: int) -> Iterator[Row]:
    indicators = aggregation.indicators(explanations)
    for name in sorted({one.name for one in indicators}):
        for kind in ("mean", "homogeneity"):
            own = [(getattr(one, kind), one) for one in indicators if one.name == name and getattr(one, kind) > 0]
            for rank, (weight, one) in enumerate(sorted(own, key=lambda pair: -pair[0])[:top], 1):
                yield {"language": language, "schema": name, "aggregation": kind, "rank": rank} | {
                    "word": one.word,
                    "weight": weight,
                    "sentences": one.sentences,
                }
