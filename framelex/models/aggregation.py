"""From the explanations of many sentences to what a model attends to overall."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from framelex.models.explaining import Explanation
from framelex.models.words import fold


class Indicator(NamedTuple):
    """A word in the sentences that the model gives one class."""

    name: str
    word: str
    sentences: int
    mean: float
    """Its mean weight, as in Wachowiak and Gromann (2022), §5.3."""
    homogeneity: float
    """Its homogeneity-weighted importance, after van der Linden et al. (2019)."""


def indicators(explanations: Sequence[Explanation]) -> list[Indicator]:
    """A word's importance for a class is the root of its summed weights for that class.

    That is scaled by 1 less its entropy over the classes, which is put between 0 and 1 over all words. Weights against
    a class are left out of the sum, so that the words that rank first speak for it.
    """
    weights: dict[str, dict[str, list[float]]] = {}
    for explanation in explanations:
        for word, weight in _weights(explanation).items():
            weights.setdefault(word, {}).setdefault(explanation.classes[explanation.best], []).append(weight)
    importance = {
        word: {name: float(np.sqrt(np.maximum(some, 0).sum())) for name, some in classes.items()}
        for word, classes in weights.items()
    }
    entropies = {
        word: float(special.entr(np.array(list(some.values())) / (sum(some.values()) or 1)).sum())
        for word, some in importance.items()
    }
    low, high = min(entropies.values(), default=0), max(entropies.values(), default=0)
    return [
        Indicator(
            name,
            word,
            len(some),
            float(np.mean(some)),
            (1 - (entropies[word] - low) / ((high - low) or 1)) * importance[word][name],
        )
        for word, classes in sorted(weights.items())
        for name, some in classes.items()
    ]


def submodular_pick(explanations: Sequence[Explanation], size: int, features: int = 5) -> list[int]:
    """Sentences that together cover the most important words: algorithm 2 of Ribeiro et al. (2016).

    An explanation counts with its `features` heaviest words, or else the longest sentences would win.
    """
    shown = [dict(sorted(_weights(one).items(), key=lambda pair: -abs(pair[1]))[:features]) for one in explanations]
    open_: dict[str, float] = {}
    for word, weight in (pair for some in shown for pair in some.items()):
        open_[word] = open_.get(word, 0) + abs(weight)
    picked: list[int] = []
    while len(picked) < size:
        gains = [sum(open_.get(word, 0) ** 0.5 for word in some) for some in shown]
        if not any(gains):
            break
        picked.append(int(np.argmax(gains)))
        for word in shown[picked[-1]]:
            open_.pop(word, None)
    return picked


def _weights(explanation: Explanation) -> dict[str, float]:
    """For the class that the model gives, whatever a word's letter case."""
    weights: dict[str, float] = {}
    for word, weight in zip(explanation.words, explanation.weights[explanation.best].tolist(), strict=True):
        weights[fold(word)] = weights.get(fold(word), 0) + weight
    return weights
