"""Train a model of image schemas on the labelled sentences in the graph."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from framelex import progress
from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError, ModelError
from framelex.jobs import runs
from framelex.jobs.arguments import Names, listed
from framelex.lexicon import Lexicon, lookup
from framelex.lexicon.writes import write
from framelex.models import processes, storage
from framelex.models.schemas import data, experiment, settings
from framelex.models.schemas.building import Learner
from framelex.models.schemas.data import Example, Label
from framelex.models.schemas.experiment import Dataset
from framelex.models.schemas.model import SchemaModel
from framelex.models.schemas.settings import USUAL_NAME
from framelex.spelling import primary

Model = str | PathLike[str]


@dataclass
class Training:
    path: Path
    about: dict[str, Any]
    """The settings, as the Run has them."""


def train_schemas(
    lexicon: Lexicon,
    resources: Names,
    save: Model = USUAL_NAME,
    *,
    schemas: Names = (),
    languages: Names = (),
    everything: bool = False,
    overwrite: bool = False,
    **changes: Any,
) -> Training | None:
    """Train on the first split's training part, or on `everything`. An interrupted call goes on where it was.

    The `changes` are the `method` and fields of its Recipe. Of several processes, only the first gets the result.
    """
    recipe, folder, names = settings.recipe(**changes), storage.locate(save), listed(resources)
    storage.check_free(folder, overwrite)
    train = dataset(lexicon, names, schemas, languages)
    if not everything:
        train = experiment.parts(train, False, recipe.seed)[0][0]
    elif not languages:
        train = train._replace(main=train.main + train.zero_shot)
    with storage.making(folder):
        model = Learner(recipe).model(train.main, train.plain, folder)
        if processes.rank():
            return None
        model.about |= {"name": folder.name, "resources": names}
        model.save(folder)
    properties = of_model(model)
    write(
        lexicon.database,
        "recording a model",
        lambda writing: runs.record(writing, "schemas train", names, folder.name, **properties),
    )
    return Training(folder, model.about)


def load(model: Model | SchemaModel) -> SchemaModel:
    if isinstance(model, SchemaModel):
        return model
    if model == USUAL_NAME and not storage.is_model(storage.locate(model)):
        raise ModelError(
            "There is no model of image schemas yet. Run `framelex fetch image-schemas` and "
            "`framelex schemas train image-schemas`, or name one with --model."
        )
    return SchemaModel.load(storage.locate(model))


def of_model(model: SchemaModel) -> Row:
    """A model's settings as the properties of a Run."""
    properties = runs.of_model({name: value for name, value in model.about.items() if name != "name"})
    return properties | {"schemaModel": model.about.get("name")}


def labelled(lexicon: Lexicon, names: list[str]) -> list[Example]:
    def read(transaction: Transaction) -> list[Row]:
        for name in names:
            lookup.resource(transaction, name)
            if not transaction.run("schemas/counts", resource=name)[0]["labels"]:
                raise FramelexError(
                    f"No sentence of {name} is labelled with an image schema. `framelex fetch image-schemas` gets some."
                )
        return transaction.run("schemas/labels", resources=names)

    return data.examples(
        (
            primary(row["language"]),
            row["text"],
            Label(row["schema"], row["edge"].get("metaphor", ""), row["edge"].get("sourceFrame", "")),
        )
        for row in lexicon.database.reading(read)
    )


def dataset(lexicon: Lexicon, names: list[str], schemas: Names, languages: Names) -> Dataset:
    found = experiment.dataset(labelled(lexicon, names), listed(schemas), list(map(primary, listed(languages))))
    if found.others and not schemas:
        left = ", ".join(sorted({schema for one in found.others for schema in one.schemas}))
        progress.note(
            f"As in the paper, {len(found.others):,} sentences are left out ({left}). --schema all takes them."
        )
    return found
