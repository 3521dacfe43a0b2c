"""Why a model answers as it does for a sentence: LIME (Ribeiro et al. 2016), with each variant classified once.

The variants, their weights and the local model are those of lime's own text explainer with the same seed.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import regex

from framelex.embeddings import Matrix, Occurrence
from framelex.errors import FramelexError
from framelex.records import Span

SAMPLES = 5000
"""The variants of a sentence that are drawn, as in lime."""
MAX_WORDS, MAX_SAMPLES = 1000, 50_000
AT_ONCE = 512
"""Only so many variants exist as text at one time."""
# A hyphen or an apostrophe inside a word does not end it, and neither does a combining accent.
_LETTERS = r"[\w\xad--\p{Han}]+"
_WORD = regex.compile(rf"(?V1)(\p{{Han}}+)|{_LETTERS}(?:[-‐'’]{_LETTERS})*")

Classify = Callable[[list[Occurrence]], Matrix]
"""The probabilities of the classes for each variant. Its spans are where the target now lies."""


class Explanation(NamedTuple):
    text: str
    target: tuple[Span, ...]
    words: dict[str, list[Span]]
    """Each different word, with its places."""
    classes: list[str]
    probabilities: Matrix
    weights: Matrix
    """For each class and word: by how much the word's presence raises the probability."""
    fits: list[float]
    """For each class, the R² of the local model."""
    best: int
    """The class that the model answers with."""


def words(text: str) -> list[Span]:
    """Chinese is split by jieba's dictionary."""
    spans: list[Span] = []
    for match in _WORD.finditer(text):
        if not match[1]:
            spans.append(match.span())
            continue
        import rjieba

        spans += [(match.start() + start, match.start() + end) for _, start, end in rjieba.tokenize(match[1])]
    return spans


def explain(
    text: str, classes: list[str], classify: Classify, samples: int, seed: int, target: Sequence[Span] = ()
) -> Explanation:
    """Weigh each word for and against each class. The words of a `target` are never left out."""
    from lime.lime_base import LimeBase
    from lime.lime_text import LimeTextExplainer

    places: dict[str, list[Span]] = {}
    for start, end in words(text):
        if not any(start < last and first < end for first, last in target):
            places.setdefault(text[start:end], []).append((start, end))
    check(samples, seed)
    if len(places) > MAX_WORDS:
        raise FramelexError(f"An explanation takes up to {MAX_WORDS:,} different words, and this has {len(places):,}.")
    kept = _draw(len(places), samples, seed)
    variants, counts = np.unique(kept, axis=0, return_counts=True)
    # lime reads the sentence itself from the first row, and it is sorted last.
    variants, counts = variants[::-1], counts[::-1]
    answers = _answers(text, list(places.values()), target, variants, classify)
    weights, fits = np.zeros((len(classes), len(places))), [1.0] * len(classes)
    if places:
        kernel = LimeTextExplainer().base.kernel_fn
        # A variant that was drawn several times weighs as much as all of its copies.
        base = LimeBase(lambda distances: counts * kernel(distances))
        distances = 100 * (1 - np.sqrt(variants.mean(axis=1)))
        for number in range(len(classes)):
            _, found, fits[number], _ = base.explain_instance_with_data(
                variants.astype(float), answers, distances, number, len(places), "none"
            )
            weights[number] = [weight for _, weight in sorted(found)]
    return Explanation(text, tuple(target), places, classes, answers[0], weights, fits, int(answers[0].argmax()))


def check(samples: int, seed: int) -> None:
    if not 10 <= samples <= MAX_SAMPLES or not 0 <= seed < 2**31:
        raise FramelexError(f"An explanation draws 10 to {MAX_SAMPLES:,} variants, and a seed is not negative.")


def _draw(size: int, samples: int, seed: int) -> np.ndarray:
    """Which words each variant keeps. The random numbers are used in lime's order."""
    kept = np.ones((samples, max(size, 1)), bool)
    lots = np.random.RandomState(seed)
    for row, count in enumerate(lots.randint(1, size + 1, samples - 1) if size else (), 1):
        kept[row, lots.permutation(size)[:count]] = False
    return kept


def _answers(
    text: str, places: list[list[Span]], target: Sequence[Span], variants: np.ndarray, classify: Classify
) -> Matrix:
    """Variants of like length go to the model together, so that a batch has little padding."""
    owners = np.full(len(text), variants.shape[1])
    for number, spans in enumerate(places):
        for start, end in spans:
            owners[start:end] = number
    blank = np.array([character.isspace() for character in text], bool)
    characters = np.where(blank, " ", np.array(list(text), object))

    def variant(kept: np.ndarray) -> Occurrence:
        shown = np.append(kept, True)[owners]
        # A word that is left out leaves no second space, which some tokenizers would read.
        at = np.flatnonzero(shown)
        shown[at[blank[at] & np.append(True, blank[at])[:-1]]] = False
        spans = tuple((int(shown[:start].sum()), int(shown[:end].sum())) for start, end in target)
        return Occurrence("".join(characters[shown]), spans)

    order = np.argsort(variants.sum(axis=1), kind="stable")
    parts = [
        classify([variant(variants[at]) for at in order[start : start + AT_ONCE]])
        for start in range(0, len(order), AT_ONCE)
    ]
    scores: Matrix = np.concatenate(parts, dtype=np.float64)[np.argsort(order)]
    return scores
