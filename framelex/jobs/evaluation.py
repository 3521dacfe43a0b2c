"""Measure the candidates against the links that hold. The rankers never see the second resource's names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import NamedTuple

import numpy as np

from framelex.cypher import Row, Rows
from framelex.embeddings import Matrix, geometry, ranking
from framelex.embeddings.cache import VectorCache
from framelex.errors import FramelexError
from framelex.jobs import profiling, vectors
from framelex.jobs.pairs import ResourcePair
from framelex.jobs.profiling import Sample
from framelex.jobs.proposals import IdPair, Proposer, Question
from framelex.jobs.sampling import SAMPLE
from framelex.lexicon import Lexicon, linking
from framelex.loaders import dictionary as dictionaries

ENOUGH_EXAMPLES = 5
COLUMNS = ["task", "items", "accuracy", "top5", "baseline", "confidence", "calibrationError"]
_BASELINES = {"frames": "lemma", "fes": "fillers", "lus": "annotations"}
_WITHHELD = 0.15


class Exam(NamedTuple):
    """Two resources' profiles with the right answers."""

    proposer: Proposer
    answers: dict[str, dict[int, set[int]]]
    """By task, the counterparts of each item of b whose counterparts are known."""
    links: set[IdPair]

    def questions(self, task: str) -> Iterator[tuple[Question, Matrix]]:
        """Each with a matrix that has 1 for each right answer."""
        for question in self.proposer.questions(task, self.links):
            right = [self.answers[task].get(item, ()) for item in question.items]
            gold: np.ndarray = np.array([[candidate in some for candidate in question.candidates] for some in right])
            yield question, gold & question.problem.allowed


class _Outcome(NamedTuple):
    item: int
    rank: int
    baseline: bool
    confidence: float


def evaluate(
    lexicon: Lexicon,
    a: str,
    b: str,
    *,
    dictionary: str | PathLike[str] | None = None,
    encoder: str | None = None,
    layer: int | None = None,
    sample: int | None = SAMPLE,
    seed: int = 0,
) -> Rows:
    """How often the first candidate in `a` is right, given only the LUs and sentences of `b`. It writes nothing.

    A `dictionary` between the two languages adds a row for the translations of LUs.
    """
    exam = prepare(lexicon, a, b, dictionary, encoder, layer, sample, seed)
    profile = exam.proposer.b
    counts = dict(zip(profile.frames + profile.fes.ids, [*profile.examples, *profile.fes.examples], strict=True))
    questions = list(exam.questions("frames"))
    rows = []
    for task, name, asked in (("frames", "frames", questions), ("fes", "FEs", exam.questions("fes"))):
        outcomes = list(_outcomes(exam, task, asked))
        for group, least, most in (
            (f"{ENOUGH_EXAMPLES} or more", ENOUGH_EXAMPLES, np.inf),
            ("fewer", 1, ENOUGH_EXAMPLES),
            ("no", 0, 1),
        ):
            rows += _row(f"{name} with {group} examples", [o for o in outcomes if least <= counts[o.item] < most])
    rows += [row for question in questions for row in _without_counterpart(*question, seed)]
    if dictionary:
        name = "LUs in the dictionary"
        rows += _row(name, list(_outcomes(exam, "lus", exam.questions("lus")))) or [{"task": name, "items": 0}]
    return Rows(COLUMNS, [{column: row.get(column) for column in COLUMNS} for row in rows])


def prepare(
    lexicon: Lexicon,
    a: str,
    b: str,
    dictionary: str | PathLike[str] | None = None,
    encoder: str | None = None,
    layer: int | None = None,
    sample: int | None = SAMPLE,
    seed: int = 0,
) -> Exam:
    database = lexicon.database
    database.reading(lambda transaction: ResourcePair(transaction, a, b, "evaluate"))
    links = database.reading(lambda transaction: linking.plan(transaction, a, b))
    if not links.frames:
        raise FramelexError(f"No frame of {b} is linked with one of {a}, so there is nothing to measure against.")
    translations = dictionaries.read(dictionary) if dictionary else {}
    cache = VectorCache(vectors.choose_encoder(database, encoder, layer, may_replace=True))
    samples = database.reading(lambda transaction: [Sample.read(transaction, name, sample, seed) for name in (a, b)])
    first, second = (profiling.profile(side, cache) for side in samples)
    answers: dict[str, dict[int, set[int]]] = {task: defaultdict(set) for task in ("frames", "fes", "lus")}
    for task, pairs in (("frames", links.seen_from(b)), ("fes", links.seen_from(b, roles=True))):
        for own, other in pairs:
            answers[task][own].add(other)
    by_lemma = defaultdict(set)
    for lu in samples[0].members("lus"):
        by_lemma[lu["lemma"].casefold()].add(lu["id"])
    translations = dictionaries.facing(translations, (lu["lemma"] for lu in samples[1].members("lus")), by_lemma)
    for lu in samples[1].members("lus"):
        for translation in translations.get(lu["lemma"].casefold(), ()):
            answers["lus"][lu["id"]] |= by_lemma[translation]
    return Exam(Proposer(first, profiling.glosses(samples[0], first, cache), second), answers, links.seen_from(b))


def _outcomes(exam: Exam, task: str, asked: Iterable[tuple[Question, Matrix]]) -> Iterator[_Outcome]:
    for (items, _, problem), gold in asked:
        choice = ranking.choose(problem, ranking.shipped_weights(task))
        baseline = np.broadcast_to(problem.evidence[_BASELINES[task]], gold.shape)
        if task == "frames":
            plain = geometry.cosines(exam.proposer.b.centroids, exam.proposer.a.centroids)
            baseline = np.where(problem.exemplified[:, None], plain, baseline)
        for row in np.flatnonzero(gold.any(axis=1)):
            chances = choice.chances[row]
            # A tie counts against the right answer.
            rank = 1 + int(((chances >= chances[gold[row] > 0].max()) & (gold[row] == 0)).sum())
            # These items have a counterpart, so the chance of having none is left out.
            confidence = float(chances.max() / max(chances.sum(), 1e-30))
            yield _Outcome(items[row], rank, bool(gold[row, baseline[row].argmax()]), confidence)


def _row(task: str, outcomes: list[_Outcome]) -> list[Row]:
    if not outcomes:
        return []
    _, ranks, baselines, confidences = np.array(outcomes).T
    bins = np.minimum(confidences * 5, 4).astype(int)
    error = np.abs(np.bincount(bins, (ranks == 1) - confidences)).sum() / len(outcomes)
    figures = [(ranks == 1).mean(), (ranks <= 5).mean(), baselines.mean(), confidences.mean(), error]
    return [dict(zip(COLUMNS, [task, len(outcomes), *map(float, figures)], strict=True))]


def _without_counterpart(question: Question, gold: Matrix, seed: int) -> list[Row]:
    """Take away the counterparts of some frames, and see whether "no counterpart" becomes their likeliest answer."""
    linked = gold.any(axis=1)
    withheld = linked & (np.random.default_rng(abs(seed)).random(len(gold)) < _WITHHELD)
    allowed = question.problem.allowed & ~gold[withheld].any(axis=0)
    choice = ranking.choose(question.problem._replace(allowed=allowed), ranking.shipped_weights("frames"))
    says_none = choice.none > choice.chances.max(axis=1)
    kept = (gold * allowed).any(axis=1)
    groups = (
        ("counterpart withheld: says none", linked & ~kept, says_none),
        ("counterpart there: says some", kept, ~says_none),
    )
    return [
        {"task": task, "items": int(rows.sum()), "accuracy": float(right[rows].mean())}
        for task, rows, right in groups
        if rows.any()
    ]
