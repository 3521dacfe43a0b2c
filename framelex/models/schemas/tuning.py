"""Fine-tune an encoder on labelled sentences."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.encoder import Encoder, Window
from framelex.models import batching, training
from framelex.models.schemas import data
from framelex.models.schemas.data import Example
from framelex.models.schemas.settings import Recipe

HEAD_RATE = 1e-3
SMOOTHING = 0.1
SCHEMA_SCALE, METAPHOR_SCALE = 10, 16


class _Tuning(training.Task):
    def __init__(self, encoder: Encoder, gold: np.ndarray, recipe: Recipe) -> None:
        super().__init__()
        self.encoder, self.transformer, self.recipe = encoder, encoder.model, recipe
        self.tuned = encoder.unfreeze(recipe.frozen)
        self.gold = _shares(gold)


class WithMetaphors(_Tuning):
    """Tells the schemas apart, and the metaphors within them, which keeps a large schema from becoming one blur."""

    def __init__(self, encoder: Encoder, gold: np.ndarray, members: Matrix, vectors: Matrix, recipe: Recipe) -> None:
        super().__init__(encoder, gold, recipe)
        mean, deviation = geometry.moments(vectors)
        units = geometry.unit((vectors - mean) / deviation)
        self.members = _shares(members)
        self.mean, self.deviation = torch.nn.Buffer(torch.tensor(mean)), torch.nn.Buffer(torch.tensor(deviation))
        self.schemas = torch.nn.Parameter(torch.tensor(geometry.unit(gold.T @ units)))
        self.metaphors = torch.nn.Parameter(torch.tensor(geometry.unit(members.T @ units)))

    def groups(self) -> list[dict[str, Any]]:
        heads = [self.schemas, self.metaphors]
        return [{"params": self.tuned, "lr": self.recipe.rate}, {"params": heads, "lr": HEAD_RATE}]

    def forward(self, batch: list[Window]) -> torch.Tensor:
        rows = [row for window in batch for row in window.targets]
        units = functional.normalize((self.encoder.pooled(batch) - self.mean) / self.deviation)
        with torch.autocast(units.device.type, enabled=False):
            schemas = SCHEMA_SCALE * units @ functional.normalize(self.schemas).T
            metaphors = METAPHOR_SCALE * units @ functional.normalize(self.metaphors).T
        loss = functional.cross_entropy(schemas, self.gold[rows], reduction="sum", label_smoothing=SMOOTHING)
        return loss + functional.cross_entropy(metaphors, self.members[rows], reduction="sum")


class Linear(_Tuning):
    """One fully connected layer, as in Wachowiak and Gromann (2022), §5.1."""

    def __init__(self, encoder: Encoder, gold: np.ndarray, recipe: Recipe) -> None:
        super().__init__(encoder, gold, recipe)
        lots = torch.Generator().manual_seed(recipe.seed)
        self.layer = torch.nn.Parameter(
            0.02 * torch.randn(encoder.model.config.hidden_size + 1, gold.shape[1], generator=lots)
        )

    def groups(self) -> list[dict[str, Any]]:
        return [{"params": [*self.tuned, self.layer], "lr": self.recipe.rate}]

    def forward(self, batch: list[Window]) -> torch.Tensor:
        rows = [row for window in batch for row in window.targets]
        vectors = self.encoder.pooled(batch)
        with torch.autocast(vectors.device.type, enabled=False):
            logits = vectors @ self.layer[:-1] + self.layer[-1]
        return functional.cross_entropy(logits, self.gold[rows], reduction="sum")


def tune(
    encoder: Encoder,
    examples: Sequence[Example],
    sentences: Sequence[Occurrence],
    schemas: list[str],
    vectors: Matrix,
    recipe: Recipe,
    state: Path,
) -> Matrix:
    """Train `encoder` in place, from its `vectors` of the examples' `sentences`.

    Returns the linear layer, if the recipe has one.
    """
    gold = data.gold(examples, schemas)
    task: _Tuning
    if recipe.partner:
        task = WithMetaphors(encoder, gold, data.groups(examples)[1], vectors.astype(np.float32), recipe)
    else:
        task = Linear(encoder, gold, recipe)
    # No subword is a target while some are masked, since a target is never masked.
    bare = [Window(window.tokens, {row: [] for row in window.targets}) for window in encoder.windows(sentences)]
    batches = [
        [_pooling(window, recipe) for window in batch]
        for epoch in range(recipe.epochs)
        for batch in batching.epoch(encoder, bare, recipe.batch_tokens, recipe.masked, f"{recipe.seed} {epoch}")
    ]
    training.fit(task, batches, state)
    encoder.freeze()
    return task.layer.detach().cpu().numpy() if isinstance(task, Linear) else np.zeros((0, 0), np.float32)


def first_subwords(encoder: Encoder, sentences: Sequence[Occurrence]) -> Matrix:
    """The vectors that the linear layer reads."""
    vectors = np.empty((len(sentences), encoder.model.config.hidden_size), np.float32)
    for batch in encoder.batches(encoder.windows(sentences)):
        with torch.inference_mode():
            firsts = [Window(window.tokens, {row: [0] for row in window.targets}) for window in batch]
            vectors[[row for window in batch for row in window.targets]] = encoder.pooled(firsts).cpu().numpy()
    return vectors


def _pooling(window: Window, recipe: Recipe) -> Window:
    positions = list(range(1, len(window.tokens) - 1)) if recipe.partner else []
    return Window(window.tokens, dict.fromkeys(window.targets, positions or [0]))


def _shares(members: np.ndarray) -> torch.nn.Buffer:
    return torch.nn.Buffer(torch.tensor(members / members.sum(axis=1, keepdims=True), dtype=torch.float32))
