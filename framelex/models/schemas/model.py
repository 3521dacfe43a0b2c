"""A model of image schemas as it is kept and used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from framelex import progress
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import content_key
from framelex.embeddings.checkpoint import Checkpoint
from framelex.models import storage
from framelex.models.schemas import data
from framelex.models.schemas.head import Detector, Memory
from framelex.models.words import cropped, tidy
from framelex.records import NO_SCHEMA

if TYPE_CHECKING:
    from framelex.embeddings.encoder import Encoder

SHARPNESS = 5.0
"""Turns the memories' mean score into a logit."""
SHARES = {2: (2 / 3, 1 / 3), 3: (0.4, 0.4, 0.2)}
"""Of that mean, by the number of encoders. More for the last helps a new language, and less those that were learnt."""
PLAIN = 0.5
"""From this probability on, the answer is "no image schema"."""
REACH = 4
"""The words on either side of a target that are read with it, which makes a phrase as long as the training ones."""
_KIND = "schemas"
_AT_ONCE = 512
_MEMORIES, _FOLDERS = ("first", "partner", "untrained"), (storage.ENCODER, "partner")


class Answers(NamedTuple):
    schemas: Matrix
    """The probability of each schema for each sentence, if it has one."""
    plain: Matrix
    """The probability that it has none."""

    def joint(self) -> Matrix:
        """The probabilities of the schemas and, last, of none."""
        return np.column_stack([self.schemas * (1 - self.plain[:, None]), self.plain])

    def best(self) -> np.ndarray:
        """The answer for each sentence, as a column of `joint`."""
        return np.asarray(np.where(self.plain >= PLAIN, self.schemas.shape[1], self.schemas.argmax(axis=1)))

    def chosen(self, threshold: float) -> np.ndarray:
        """The best schema, and any other that reaches the threshold."""
        return np.asarray(self.schemas >= np.minimum(threshold, self.schemas.max(axis=1, keepdims=True)))


@dataclass
class SchemaModel:
    about: dict[str, Any]
    """The resources, the encoders and the recipe, as a Run records them."""
    schemas: list[str]
    checkpoints: list[Checkpoint]
    counts: Matrix
    """The training sentences of each schema."""
    seen: np.ndarray
    """Their fingerprints."""
    layer: Matrix
    """The linear head, whose last row is the bias. It is empty where there are memories."""
    memories: list[Memory]
    """One for each encoder."""
    detector: Detector | None
    """It reads the last encoder, which is not trained, so that a new sentence looks like the ones that it knows."""

    @property
    def classes(self) -> list[str]:
        return [*self.schemas, NO_SCHEMA]

    @cached_property
    def encoders(self) -> list[Encoder]:
        progress.note(f"Loading {self.about.get('name') or 'the encoders'}")
        from framelex.embeddings.encoder import Encoder

        return list(map(Encoder, self.checkpoints))

    def has_seen(self, texts: Sequence[str]) -> np.ndarray:
        return np.isin(fingerprints(texts), self.seen)

    def classify(self, texts: Sequence[str]) -> Answers:
        """In bounded memory, however many texts there are."""
        parts = [
            self.answers([self.view(*one, texts[start : start + _AT_ONCE]) for one in enumerate(self.encoders)])
            for start in range(0, len(texts), _AT_ONCE)
        ]
        empty = Answers(np.zeros((0, len(self.schemas))), np.zeros(0))
        return Answers(*map(np.concatenate, zip(empty, *parts, strict=True)))

    def classify_targets(self, occurrences: Sequence[Occurrence]) -> Answers:
        """Only the words around a target are read, and it counts as much as all of them together."""
        phrases = [cropped(occurrence, REACH) for occurrence in occurrences]
        if not self.memories:
            return self.classify([phrase.text for phrase in phrases])
        views = []
        for place, encoder in enumerate(self.encoders):
            read = list(map(data.evened, phrases)) if self._evens(place) else phrases
            both = read + [Occurrence(phrase.text, ((0, len(phrase.text)),)) for phrase in read]
            views.append(np.mean(np.split(_quietly(encoder, both), 2), axis=0))
        return self.answers(views)

    def sentences(self, place: int, texts: Sequence[str]) -> list[Occurrence]:
        """As the encoder in this place reads them."""
        return [data.whole(text, self._evens(place)) for text in texts]

    def _evens(self, place: int) -> bool:
        """The first encoder reads a sentence as it is written, and in a model of format 1 the partner does too."""
        return place > 0 and "evened" in self.about

    def view(self, place: int, encoder: Encoder, texts: Sequence[str]) -> Matrix:
        sentences = self.sentences(place, texts)
        if self.layer.size:
            from framelex.models.schemas.tuning import first_subwords

            return first_subwords(encoder, sentences)
        return _quietly(encoder, sentences)

    def answers(self, views: list[Matrix]) -> Answers:
        """`views` are each encoder's vectors of the same sentences."""
        if self.memories:
            scores = [memory.scores(view) for memory, view in zip(self.memories, views, strict=True)]
            logits = SHARPNESS * np.average(scores, axis=0, weights=SHARES[len(scores)])
        else:
            logits = views[0] @ self.layer[:-1] + self.layer[-1]
        plain = self.detector.plain(views[-1]) if self.detector else np.zeros(len(logits))
        return Answers(geometry.softmax(logits), plain)

    def save(self, folder: Path) -> None:
        arrays: dict[str, np.ndarray] = {"counts": self.counts, "seen": self.seen, "layer": self.layer}
        memories = dict(zip(_MEMORIES, self.memories, strict=False))
        if self.detector:
            memories["detector"], arrays["odds"] = self.detector
        arrays |= {f"{name}.{part}": a for name, one in memories.items() for part, a in one._asdict().items()}
        settings = {"about": self.about, "schemas": self.schemas, "checkpoints": self.checkpoints}
        with storage.saving(folder, _KIND, settings, arrays) as draft:
            for at in trained(self.about["epochs"], self.checkpoints):
                self.encoders[at].save(draft / _FOLDERS[at])

    @classmethod
    def load(cls, folder: Path) -> SchemaModel:
        settings, arrays = storage.load(folder, _KIND)
        checkpoints = [Checkpoint(*checkpoint) for checkpoint in settings["checkpoints"]]
        for at in trained(settings["about"]["epochs"], checkpoints):
            checkpoints[at] = checkpoints[at]._replace(model=str(folder / _FOLDERS[at]))
        memories = [
            Memory(*(arrays[f"{name}.{part}"] for part in Memory._fields))
            for name in (*_MEMORIES, "detector")
            if f"{name}.mean" in arrays
        ]
        detector = Detector(memories.pop(), arrays["odds"]) if "odds" in arrays else None
        counts, seen, layer = (arrays[name] for name in ("counts", "seen", "layer"))
        return cls(settings["about"], settings["schemas"], checkpoints, counts, seen, layer, memories, detector)


def trained(epochs: int, checkpoints: list[Checkpoint]) -> range:
    """The places of the encoders that learn: all but the last of several."""
    return range(max(1, len(checkpoints) - 1) if epochs else 0)


def fingerprints(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer(b"".join(content_key(tidy(text))[:8] for text in texts), "<i8")


def _quietly(encoder: Encoder, occurrences: Sequence[Occurrence]) -> Matrix:
    """Without a progress bar, since the caller has its own."""
    batches = list(encoder.encode(occurrences))
    order = np.argsort([index for indices, _ in batches for index in indices])
    return np.concatenate([vectors for _, vectors in batches])[order]
