"""Train a frame model on what is in the graph."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from framelex import folders, progress
from framelex.cypher.driver import Transaction
from framelex.embeddings.cache import content_key
from framelex.embeddings.checkpoint import DEFAULT_MODEL, Checkpoint, resolve
from framelex.errors import FramelexError, ModelError
from framelex.jobs import runs, vectors
from framelex.jobs.arguments import listed
from framelex.jobs.frames import corpora
from framelex.jobs.frames.inventories import Frames
from framelex.lexicon import Lexicon, lookup
from framelex.lexicon.writes import write
from framelex.models import processes, storage
from framelex.models.frames import settings
from framelex.models.frames.data import Corpus, Label
from framelex.models.frames.model import FrameModel

ENGLISH_MODEL = "FacebookAI/roberta-base"
_STAMP = "checked"

Model = str | PathLike[str]


@dataclass
class Training:
    path: Path
    frames: int
    about: dict[str, Any]
    """The settings, as the Run has them."""


def train_frames(
    lexicon: Lexicon,
    resources: str | Sequence[str],
    save: Model,
    *,
    method: str = "default",
    encoder: str | None = None,
    layer: int | None = None,
    multilingual: bool = False,
    epochs: int | None = None,
    rate: float | None = None,
    exemplars: float | None = None,
    limit: int | None = None,
    shared_with: str | None = None,
    complete: Sequence[str] = (),
    seed: int = 0,
    overwrite: bool = False,
) -> Training | None:
    """Train on the resources' training parts, and save the model. An interrupted call goes on where it was.

    Of several processes, only the first gets the result.
    """
    names = listed(resources)
    if not names or not set(complete) <= set(names):
        raise FramelexError("Name the resources to train on, the completely annotated ones among them.")
    recipe = settings.recipe(method, epochs=epochs, rate=rate, exemplars=exemplars, seed=seed)
    folder = storage.locate(save)
    storage.check_free(folder, overwrite)

    def read(transaction: Transaction) -> tuple[list[Label], list[Corpus]]:
        frames = Frames(transaction)
        labels = frames.labels(names, shared_with)
        return labels, corpora.for_training(frames, names, labels, complete, limit)

    labels, data = lexicon.database.reading(read)
    if processes.rank() and not recipe.epochs:
        return None
    english = not multilingual and all(corpus.inventory.language == "en" for corpus in data)
    encoder = encoder or (ENGLISH_MODEL if english else DEFAULT_MODEL)
    # Training uses every layer, but for LaBSE's top ones, which are tuned for whole sentences.
    checkpoint = resolve(encoder, layer, None, 1 if recipe.epochs and encoder != DEFAULT_MODEL else None)
    from framelex.models.frames import building

    with storage.making(folder):
        extra = {"name": folder.name, "limit": limit, "sharedWith": shared_with, "complete": list(complete)}
        if not (model := building.build(data, labels, checkpoint, recipe, folder, **extra)):
            return None
        model.save(folder)
    properties = runs.of_model(model.about)
    write(
        lexicon.database,
        "recording a model",
        lambda w: runs.record(w, "frames train", names, folder.name, **properties),
    )
    return Training(folder, len({sense.label for sense in model.senses}), model.about)


def chosen(lexicon: Lexicon, model: Model | None, resources: list[str], encoder: str | None) -> FrameModel:
    return load(model, encoder) if model else prototypes(lexicon, resources, encoder)


def load(model: Model, encoder: str | None) -> FrameModel:
    if encoder:
        raise FramelexError("A trained model has its own encoder. Name a model or an encoder, not both.")
    return FrameModel.load(storage.locate(model))


def prototypes(lexicon: Lexicon, resources: list[str], encoder: str | None) -> FrameModel:
    """The model that needs no training. It is kept in the cache until what it was made from changes."""
    checkpoint = vectors.choose_encoder(lexicon.database, encoder, None, True)
    folder = folders.cache() / "prototypes" / content_key([resources, checkpoint]).hex()

    def stamp(transaction: Transaction) -> bytes:
        for name in resources:
            lookup.resource(transaction, name)
        return content_key(transaction.run("frames/last_change", resources=resources))

    def read(transaction: Transaction) -> tuple[list[Corpus], list[Label]]:
        frames = Frames(transaction)
        labels = frames.labels(resources)
        return corpora.for_training(frames, resources, labels), labels

    current, model = lexicon.database.reading(stamp), None
    with storage.lock(folder):
        # The history shows at once that most edits are elsewhere. For the rest, the content decides.
        with suppress(ModelError, FileNotFoundError):
            model = FrameModel.load(folder)
            if (folder / _STAMP).read_bytes() == current:
                return model
        data, labels = lexicon.database.reading(read)
        inputs = content_key([labels, data]).hex()
        if not model or model.about.get("inputs") != inputs:
            progress.note(f"Making the prototypes of {' and '.join(resources)}, which are kept for the next time")
            model = _make_prototypes(data, labels, checkpoint, folder, inputs)
        (folder / _STAMP).write_bytes(current)
        return model


def _make_prototypes(
    data: list[Corpus], labels: list[Label], checkpoint: Checkpoint, folder: Path, inputs: str
) -> FrameModel:
    from framelex.models.frames import building

    model = building.build(data, labels, checkpoint, settings.RECIPES["prototypes"], folder, inputs=inputs)
    assert model, "only training leaves a process without the model"
    model.save(folder)
    # The saved centroids are rounded, and the first answer should be like every later one.
    saved = FrameModel.load(folder)
    saved.encoder = model.encoder
    return saved
