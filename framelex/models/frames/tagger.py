"""Find the targets of sentences and give each its frames."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from framelex.embeddings import Matrix, Occurrence
from framelex.models.frames import calibration
from framelex.models.frames.data import Frame, Inventory
from framelex.models.frames.matching import Match, Matcher, joined
from framelex.models.frames.model import FrameModel, Habits
from framelex.models.frames.scoring import Answer, Scorer
from framelex.models.words import tidy, words
from framelex.records import Span

# F1 is best at a threshold of half of itself.
THRESHOLD = 0.4
_LEAST = 1e-4

Embed = Callable[[Sequence[Occurrence]], Matrix]


class Target(NamedTuple):
    spans: tuple[Span, ...]
    detection: float
    """The probability that these words are a target."""
    frames: list[tuple[Frame, float]]
    """The likeliest first, each with its probability if they are one."""


class Candidate(NamedTuple):
    sentence: int
    match: Match
    features: list[float]
    answer: Answer


class Tagger:
    """With `lexicon`, a target is a word of the inventory and has one of its frames. Without, any word has any."""

    def __init__(self, model: FrameModel, inventory: Inventory, lexicon: bool) -> None:
        self.model, self.inventory = model, inventory
        self.scorer = Scorer(model, inventory, dummies=True)
        self.habits = model.habits.get(inventory.language, Habits({}, {}))
        self.matcher = Matcher(inventory, self.habits.forms) if lexicon else None
        self.kind = "listed" if lexicon else "unlisted"
        # The fitted weights hold for the language of the text that was annotated completely.
        self.weights = (model.weights if self.habits.odds else calibration.DETECTION)[self.kind]
        self._real = np.array([not frame.dummy for frame in inventory.frames])

    def tag(self, sentences: Sequence[str], top: int = 1, threshold: float = THRESHOLD) -> list[list[Target]]:
        """The targets of each sentence in the order of the text. No two share a word."""
        found: list[list[tuple[tuple[int, ...], float, list[tuple[Frame, float]]]]] = [[] for _ in sentences]
        for sentence, match, features, answer in self.candidates(sentences, self.model.encoder.vectors):
            scores = answer.scores * self._real[answer.frames]
            # A word whose frame the inventory lacks is no target here.
            detection = float(calibration.probability(self.weights, np.array(features)) * scores.sum())
            if detection >= threshold and scores.any():
                best = [at for at in np.argsort(-scores, kind="stable")[:top] if scores[at]]
                frames = [(self.inventory.frames[answer.frames[at]], float(scores[at] / scores.sum())) for at in best]
                found[sentence].append((match.at, detection, frames))
        tagged = []
        for text, some in zip(sentences, found, strict=True):
            spans, taken, targets = words(text), set[int](), []
            for at, detection, frames in sorted(some, key=lambda one: -one[1]):
                if taken.isdisjoint(at):
                    taken.update(at)
                    targets.append(Target(joined(text, spans, at).spans, detection, frames))
            tagged.append(sorted(targets) if self.matcher else _without_seams(sorted(targets)))
        return tagged

    def candidates(self, sentences: Sequence[str], embed: Embed) -> Iterator[Candidate]:
        """A sentence is encoded once for all of its candidates."""
        found, occurrences = [], []
        for sentence in sentences:
            text, spans = _tidy(sentence)
            singles = [Match((at,), []) for at in range(len(spans))]
            found.append(self.matcher.matches(text, spans) if self.matcher else singles)
            occurrences += [joined(text, spans, match.at) for match in found[-1]]
        if not occurrences:
            return
        units = self.model.head.units(embed(occurrences))
        odds = iter((units @ self.model.detector[:-1] + self.model.detector[-1]).tolist())
        answers = self.scorer.answers(occurrences, units, [match.words for matches in found for match in matches])
        for number, matches in enumerate(found):
            own = list(islice(answers, len(matches)))
            features = self.features(matches, list(islice(odds, len(matches))), own)
            yield from map(Candidate, repeat(number), matches, features, own)

    def features(self, matches: list[Match], odds: list[float], answers: list[Answer]) -> Iterator[list[float]]:
        """What speaks for each of a sentence's matches being a target."""
        if not self.matcher:
            for odd, answer in zip(odds, answers, strict=True):
                yield [1, odd, math.log(answer.open.max() / max(float(answer.open.sum()), _LEAST) + _LEAST)]
            return
        fits = list(map(self._fit, answers))
        # The words between the pieces of "gave it up" do not count if the model reads the pieces as that LU.
        gaps = [
            0 if fit is not None and fit > 0.5 else match.at[-1] - match.at[0] + 1 - len(match.at)
            for match, fit in zip(matches, fits, strict=True)
        ]
        inner = {at for match, gap in zip(matches, gaps, strict=True) if match.at[1:] and not gap for at in match.at}
        alone = {match.at[0]: odd for match, odd in zip(matches, odds, strict=True) if not match.at[1:]}
        for (at, some), odd, fit, gap in zip(matches, odds, fits, gaps, strict=True):
            habit = max(self.habits.odds.get(lemma, 0) for lemma, _ in some)
            # A particle seldom is a target, and would pull its verb down.
            odd = max(odd, alone.get(at[0], odd))
            inside = len(at) == 1 and at[0] in inner
            yield [1, odd, habit, len(at) > 1, min(gap, 2), inside, 0 if fit is None else np.log(fit + _LEAST)]

    def _fit(self, answer: Answer) -> float | None:
        """What the model gives the lexicon's frames by itself. It cannot speak of a frame that it does not know."""
        known = all(self.scorer.labels[frame] for frame in answer.frames)
        return float(answer.open[answer.frames].sum()) if known else None


def _without_seams(targets: list[Target]) -> list[Target]:
    """In a script without spaces, characters that touch and have one frame are one word."""
    whole: list[Target] = []
    for target in targets:
        ((start, end),) = target.spans
        if whole and whole[-1].spans[0][1] == start and whole[-1].frames[0][0] == target.frames[0][0]:
            whole[-1] = whole[-1]._replace(spans=((whole[-1].spans[0][0], end),))
        else:
            whole.append(target)
    return whole


def _tidy(sentence: str) -> tuple[str, list[Span]]:
    """The sentence as the encoder reads it, whatever its line ends and however its accents are stored."""
    text = tidy(sentence)
    spans = words(text)
    if text != sentence and len(spans) != len(own := words(sentence)):
        return sentence, own
    return text, spans
