"""The fine-tuned exemplar model: two targets are read together, and judged to evoke one frame or two."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from framelex.embeddings import Matrix, Occurrence
from framelex.embeddings.encoder import Encoder, Window
from framelex.models import batching, training
from framelex.models.frames.curriculum import Lesson
from framelex.models.frames.data import Word
from framelex.models.frames.model import FrameModel
from framelex.models.frames.settings import HEAD_RATE, Recipe
from framelex.models.words import cropped

REACH = 8
PAIRS_OF_EACH_KIND = 2
INSTANCES = 3
NEVER = -30.0


class Judge(training.Task):
    def __init__(self, encoder: Encoder, same: list[bool], recipe: Recipe) -> None:
        super().__init__()
        self.encoder, self.transformer, self.same, self.recipe = encoder, encoder.model, same, recipe
        self.tuned = encoder.unfreeze(recipe.frozen)
        self.line = torch.nn.Parameter(torch.zeros(encoder.model.config.hidden_size + 1))

    def groups(self) -> list[dict[str, Any]]:
        return [{"params": self.tuned, "lr": self.recipe.rate}, {"params": [self.line], "lr": HEAD_RATE}]

    def forward(self, batch: list[Window]) -> torch.Tensor:
        logits = (self.encoder.pooled(batch) * self.line[:-1]).sum(dim=1) + self.line[-1]
        same = logits.new_tensor([self.same[row] for window in batch for row in window.targets])
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, same, reduction="sum")


def tune(encoder: Encoder, lessons: list[Lesson], recipe: Recipe, state: Path) -> Matrix:
    """Train `encoder` in place, and return the judge's line.

    The other frame of a pair is one that the same word evokes, where there is one (Sikos 2023, §5.2.1).
    """
    lots = random.Random(recipe.seed)
    by_label: dict[int, list[Lesson]] = {}
    by_word: dict[Word, set[int]] = {}
    for lesson in lessons:
        by_label.setdefault(lesson.label, []).append(lesson)
        by_word.setdefault(lesson.word, set()).add(lesson.label)
    every, joined, same = sorted(by_label), [], []
    for lesson in lessons:
        rivals = sorted(by_word[lesson.word] - {lesson.label}) or every
        for label in [lesson.label] * PAIRS_OF_EACH_KIND + lots.choices(rivals, k=PAIRS_OF_EACH_KIND):
            if (other := lots.choice(by_label[label])) is not lesson:
                joined.append(_pair(encoder, lesson.occurrence, other.occurrence))
                same.append(label == lesson.label)
    windows = encoder.windows(joined)
    seeds = (f"{recipe.seed} {epoch}" for epoch in range(recipe.epochs))
    task = Judge(encoder, same, recipe)
    training.fit(
        task, [b for seed in seeds for b in batching.epoch(encoder, windows, 2 * recipe.batch_tokens, 0, seed)], state
    )
    encoder.freeze()
    return task.line.detach().cpu().numpy()


def logits(model: FrameModel, occurrences: Sequence[Occurrence], wanted: list[dict[int, list[Word]]]) -> Matrix:
    """For the wanted labels of each target, the mean log odds over a few instances, those of its own word first."""
    by_label: dict[int, list[tuple[Word, Occurrence]]] = {}
    for row, instance in model.instances:
        sense = model.senses[row]
        by_label.setdefault(sense.label, []).append(((sense.lemma, sense.pos), instance))
    cells, joined = [], []
    for row, (occurrence, labels) in enumerate(zip(occurrences, wanted, strict=True)):
        for label, words in labels.items():
            for _, instance in sorted(by_label.get(label, []), key=lambda one: one[0] not in words)[:INSTANCES]:
                cells.append((row, label))
                joined.append(_pair(model.encoder, occurrence, instance))
    sums, counts = np.zeros((2, len(occurrences), len(model.labels)), np.float32)
    for cell, odds in zip(cells, model.encoder.vectors(joined) @ model.judge[:-1] + model.judge[-1], strict=True):
        sums[cell] += odds
        counts[cell] += 1
    return np.where(counts, sums / np.maximum(counts, 1), NEVER)


def _pair(encoder: Encoder, one: Occurrence, other: Occurrence) -> Occurrence:
    """The vector of a pair is that of both its targets, so that the model knows which words it compares."""
    one, other = cropped(one, REACH), cropped(other, REACH)
    start = f"{one.text} {encoder.tokenizer.sep_token or '|'} "
    return Occurrence(start + other.text, (*one.spans, *((a + len(start), b + len(start)) for a, b in other.spans)))
