"""A frame model as it is kept: everything that was learnt, and how."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from framelex import progress
from framelex.embeddings import Matrix, Occurrence
from framelex.embeddings.checkpoint import Checkpoint
from framelex.embeddings.geometry import Indices
from framelex.errors import ModelError
from framelex.models import storage
from framelex.models.frames.data import Inventory, Label
from framelex.models.frames.head import Head

if TYPE_CHECKING:
    from framelex.embeddings.encoder import Encoder

_KIND = "frames"


class Sense(NamedTuple):
    """A word with one of its labels."""

    label: int
    language: str
    lemma: str
    pos: str | None
    frequency: int
    """How often running text has it."""


class Habits(NamedTuple):
    """What the annotations of one language say of its words."""

    forms: dict[str, list[str]]
    """The lemmas of each form that is not its own lemma."""
    odds: dict[str, float]
    """By how much a lemma's log odds of being a target exceed the usual."""


@dataclass
class FrameModel:
    about: dict[str, Any]
    """The resources, the encoder and the recipe, as a Run records them."""
    checkpoint: Checkpoint
    labels: list[Label]
    head: Head
    senses: list[Sense]
    """In the order of their labels."""
    centroids: Matrix
    seen: Indices
    """The fingerprints of the sentences that it has learnt from."""
    weights: dict[str, list[float]]
    detector: Matrix
    """Gives the log odds that a word is a target. Its last number is the bias."""
    habits: dict[str, Habits] = field(default_factory=dict)
    instances: list[tuple[int, Occurrence]] = field(default_factory=list)
    """For a model of pairs, examples of the senses."""
    judge: Matrix = field(default_factory=lambda: np.zeros(0, np.float32))
    """For a model of pairs, gives the log odds that both evoke one frame. Its last number is the bias."""

    @cached_property
    def encoder(self) -> Encoder:
        progress.note(f"Loading {self.about.get('name') or self.checkpoint.model}")
        from framelex.embeddings.encoder import Encoder

        return Encoder(self.checkpoint)

    def check_inventory(self, inventory: Inventory) -> None:
        language = inventory.language
        if not any(inventory.labels):
            sources = ", ".join(self.about["resources"])
            raise ModelError(
                f"The model knows the frames of {sources}, and no frame of {inventory.resource} is linked to one."
            )
        if not self.about["multilingual"] and language not in self.about["languages"]:
            raise ModelError(
                f"This model's encoder, {self.about['model']}, knows only {', '.join(self.about['languages'])}, "
                f"and the text is in {language}. Train one with --multilingual."
            )

    def save(self, folder: Path) -> None:
        settings = {
            name: getattr(self, name) for name in ("about", "labels", "senses", "weights", "habits", "instances")
        }
        arrays = self.head._asdict() | {name: getattr(self, name) for name in ("seen", "detector", "judge")}
        arrays["centroids"] = self.centroids.astype(np.float16)
        with storage.saving(folder, _KIND, settings, arrays) as draft:
            if self.about["epochs"]:
                self.encoder.save(draft / storage.ENCODER)

    @classmethod
    def load(cls, folder: Path) -> FrameModel:
        settings, arrays = storage.load(folder, _KIND)
        about = settings["about"]
        encoder = str(folder / storage.ENCODER) if about["epochs"] else about["model"]
        return cls(
            about,
            Checkpoint(encoder, about["revision"], about["layer"]),
            [[(frame, key) for frame, key in label] for label in settings["labels"]],
            Head(*(arrays[name] for name in Head._fields)),
            [Sense(*sense) for sense in settings["senses"]],
            arrays["centroids"].astype(np.float32),
            arrays["seen"],
            settings["weights"],
            arrays["detector"],
            {language: Habits(*habits) for language, habits in settings["habits"].items()},
            [(sense, Occurrence(text, tuple(map(tuple, spans)))) for sense, (text, spans) in settings["instances"]],
            arrays["judge"],
        )
