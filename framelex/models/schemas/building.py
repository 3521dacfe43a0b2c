"""Make a model from labelled sentences."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from framelex import folders, progress
from framelex.embeddings import Matrix
from framelex.embeddings.cache import VectorCache, content_key
from framelex.embeddings.checkpoint import resolve
from framelex.errors import FramelexError
from framelex.models import processes, storage
from framelex.models.schemas import data, head
from framelex.models.schemas.data import Example, Label
from framelex.models.schemas.model import Answers, SchemaModel, fingerprints, trained
from framelex.models.schemas.settings import Recipe
from framelex.records import NO_SCHEMA

if TYPE_CHECKING:
    from framelex.embeddings.encoder import Encoder


def plain_examples() -> list[Example]:
    """The model-labelled sentences with no image schema that ship with framelex."""
    lines = Path(__file__).with_name("plain.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return data.examples((language, text, Label(NO_SCHEMA)) for language, _, text in rows)


class Learner:
    """Makes models by one recipe. What the untrained encoders make of a sentence is cached for all of them."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.checkpoints = [resolve(recipe.encoder, recipe.layer, None, recipe.depth)]
        if recipe.partner:
            # The top layer of a model for sentences is the one that is most alike across languages.
            partner = resolve(recipe.partner, None, None, 1)
            self.checkpoints += [partner, partner] if recipe.epochs else [partner]
        self._caches = {checkpoint: VectorCache(checkpoint) for checkpoint in self.checkpoints}
        self._trained = trained(recipe.epochs, self.checkpoints)
        self._untrained = range(len(self._trained), len(self.checkpoints))

    def model(self, examples: list[Example], plain: list[Example], folder: Path) -> SchemaModel:
        """An interrupted call with the same `folder` goes on where it was."""
        model, texts = self._blank(examples), [one.text for one in examples]
        tuned = [
            self._tuned(model, place, examples, storage.training_state(folder, self._inputs(place, examples)))
            for place in self._trained
        ]
        if self.recipe.partner:
            views = [model.view(place, encoder, texts) for place, encoder in enumerate(tuned)]
            self._fit(model, examples, plain, views + [self._frozen(model, place, texts) for place in self._untrained])
        if tuned:
            model.encoders = tuned + [self._caches[self.checkpoints[place]].encoder for place in self._untrained]
        return model

    def trial(self, examples: list[Example], plain: list[Example], texts: list[str]) -> tuple[SchemaModel, Answers]:
        """Train a model only to ask it about `texts`. Trained encoders are dropped, and their vectors are cached."""
        model, every = self._blank(examples), [one.text for one in examples] + texts
        views = [self._tuned_vectors(model, place, examples, every) for place in self._trained]
        views += [self._frozen(model, place, every) for place in self._untrained]
        if self.recipe.partner:
            self._fit(model, examples, plain, [view[: len(examples)] for view in views])
        return model, model.answers([view[len(examples) :] for view in views])

    def digest(self, examples: list[Example], plain: list[Example]) -> str:
        """The same for the same model."""
        return content_key([storage.FORMAT, self.recipe, self.checkpoints, examples, plain]).hex()

    def plainness(self, model: SchemaModel, texts: list[str]) -> Matrix:
        """The probability of "no image schema", which needs no trained encoder."""
        if not model.detector or not texts:
            return np.zeros(len(texts))
        return model.detector.plain(self._frozen(model, self._untrained[-1], texts))

    def _blank(self, examples: list[Example]) -> SchemaModel:
        schemas = sorted({schema for one in examples for schema in one.schemas})
        if len(schemas) < 2:
            raise FramelexError("A model needs examples of at least two image schemas.")
        first, *partner = self.checkpoints
        about = {name: value for name, value in asdict(self.recipe).items() if name not in ("encoder", "depth")}
        about |= first._asdict() | {"partner": str(partner[0]) if partner else None}
        about |= {"evened": True, "examples": len(examples), "schemas": schemas}
        about["languages"] = sorted({one.language for one in examples})
        counts = data.gold(examples, schemas).sum(axis=0, dtype=np.float32)
        seen = fingerprints([one.text for one in examples])
        return SchemaModel(about, schemas, self.checkpoints, counts, seen, np.zeros((0, 0), np.float32), [], None)

    def _fit(self, model: SchemaModel, examples: list[Example], plain: list[Example], views: list[Matrix]) -> None:
        model.seen = np.concatenate([model.seen, fingerprints([one.text for one in plain])])
        if len(examples) > head.MAX_EXAMPLES:
            progress.note(f"The head is fitted on about {head.MAX_EXAMPLES:,} of the {len(examples):,} sentences")
            kept = set(data.part(examples, head.MAX_EXAMPLES / len(examples), self.recipe.seed))
            views = [view[[one in kept for one in examples]] for view in views]
            examples = [one for one in examples if one in kept]
        pairs, members = data.groups(examples)
        owners = np.array([model.schemas.index(schema) for schema, _ in pairs])
        model.memories = [head.remember(view, members, owners)[0] for view in views]
        if plain:
            some = data.part(plain, head.MAX_EXAMPLES / 2 / len(plain), self.recipe.seed)
            vectors = self._frozen(model, self._untrained[-1], [one.text for one in some])
            model.detector = head.detector(views[-1], members, owners, vectors)

    def _frozen(self, model: SchemaModel, place: int, texts: Sequence[str]) -> Matrix:
        return self._caches[self.checkpoints[place]].vectors(model.sentences(place, texts)).astype(np.float32)

    def _inputs(self, place: int, examples: list[Example]) -> object:
        return [self.recipe.of_encoder(place), self.checkpoints[place], examples]

    def _tuned(self, model: SchemaModel, place: int, examples: list[Example], state: Path) -> Encoder:
        from framelex.embeddings.encoder import Encoder
        from framelex.models.schemas import tuning

        texts, recipe = [one.text for one in examples], self.recipe.of_encoder(place)
        start = processes.from_first(lambda: self._frozen(model, place, texts)) if recipe.partner else np.zeros(0)
        encoder = Encoder(self.checkpoints[place])
        model.layer = tuning.tune(encoder, examples, model.sentences(place, texts), model.schemas, start, recipe, state)
        return encoder

    def _tuned_vectors(self, model: SchemaModel, place: int, examples: list[Example], texts: list[str]) -> Matrix:
        path = folders.cache() / "schemas" / f"{content_key(self._inputs(place, examples)).hex()}.npz"
        wanted = fingerprints(texts)
        with storage.lock(path):
            if not (saved := _cached(path)) or not np.isin(wanted, saved["texts"]).all():
                state = path.with_suffix(".pt")
                vectors = model.view(place, self._tuned(model, place, examples, state), texts)
                saved = {"texts": wanted, "vectors": vectors, "layer": model.layer}
                with folders.replacing(path) as draft, draft.open("wb") as file:
                    np.savez(file, texts=wanted, vectors=vectors, layer=model.layer)
                state.unlink(missing_ok=True)
        model.layer = saved["layer"]
        rows = {text: row for row, text in enumerate(saved["texts"].tolist())}
        return saved["vectors"][[rows[text] for text in wanted.tolist()]]


def _cached(path: Path) -> dict[str, np.ndarray]:
    from zipfile import BadZipFile

    try:
        with np.load(path) as file:
            return dict(file)
    except OSError, ValueError, EOFError, BadZipFile:
        return {}
