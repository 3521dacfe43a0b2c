"""Why this frame? The words that speak for and against the frames of a tagged target."""

from collections.abc import Iterator

import numpy as np

from framelex.embeddings import Matrix, Occurrence
from framelex.models import explaining
from framelex.models.explaining import Explanation
from framelex.models.frames.matching import joined
from framelex.models.frames.tagger import Candidate, Tagger, Target
from framelex.models.words import words

RIVALS = 2


def of_sentence(tagger: Tagger, text: str, targets: list[Target], samples: int, seed: int) -> Iterator[Explanation]:
    spans = words(text)
    candidates = tagger.candidates([text], tagger.model.encoder.vectors) if targets else ()
    by_place = {joined(text, spans, one.match.at).spans: one for one in candidates}
    for target in targets:
        yield _explain(tagger, text, target, by_place[target.spans], samples, seed)


def _explain(tagger: Tagger, text: str, target: Target, candidate: Candidate, samples: int, seed: int) -> Explanation:
    frames, scorer = tagger.inventory.frames, tagger.scorer
    is_listed = len(candidate.answer.frames) > 1

    def every(variants: list[Occurrence]) -> Matrix:
        units = tagger.model.head.units(tagger.model.encoder.vectors(variants, "Explaining"))
        scores = np.zeros((len(variants), len(frames)))
        answers = scorer.answers(variants, units, [candidate.match.words] * len(variants))
        for row, answer in zip(scores, answers, strict=True):
            row[answer.frames if is_listed else slice(None)] = answer.scores if is_listed else answer.open
        return scores

    given = [frames.index(frame) for frame, _ in target.frames]
    scores = every([Occurrence(text, target.spans)])[0]
    rivals = [at for at in np.argsort(-scores, kind="stable").tolist() if scores[at] and at not in given]
    shown = given + rivals[: max(0, RIVALS + 1 - len(given))]
    names = [frames[at].name for at in shown]
    found = explaining.explain(text, names, lambda some: every(some)[:, shown], samples, seed, target.spans)
    return found._replace(best=0)
