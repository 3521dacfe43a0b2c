"""Ground frames and LUs in image schemas, and check that against the labelled sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from framelex import folders, progress
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.embeddings import Occurrence
from framelex.errors import ConflictError, FramelexError
from framelex.jobs import runs, sampling
from framelex.jobs.arguments import Names, listed
from framelex.jobs.sampling import Unit
from framelex.jobs.schemas import training
from framelex.jobs.schemas.training import Model
from framelex.lexicon import Lexicon, lookup
from framelex.lexicon.writes import Write, write
from framelex.models import storage
from framelex.models.schemas import grounding, settings
from framelex.models.schemas.building import Learner, plain_examples
from framelex.models.schemas.model import REACH, Answers, SchemaModel
from framelex.models.schemas.settings import USUAL_NAME
from framelex.models.words import cropped

SAMPLE = 20
_AT_ONCE = 512


@dataclass
class Grounded:
    frames: int
    """Those that have examples, as `lus` does."""
    lus: int
    examples: int
    schemas: Rows
    """For each schema, the frames and LUs that are grounded in it first."""


@dataclass
class Check:
    summary: Rows
    frames: Rows


def ground(
    lexicon: Lexicon,
    resource: str,
    model: Model = USUAL_NAME,
    *,
    frames: Names = (),
    sample: int | None = SAMPLE,
    seed: int = 0,
) -> Grounded:
    """Classify up to `sample` examples of each frame and one of each LU, and replace their GROUNDED_IN edges."""
    loaded, names = training.load(model), listed(frames)
    chosen, units = lexicon.database.reading(lambda transaction: _draw(transaction, resource, names, sample, seed))
    occurrences, answers, places = _classified(loaded, units)
    joint, best = answers.joint(), answers.best()
    usual = loaded.classify([one.text for one in plain_examples()]).schemas.mean(axis=0)
    sizes = {lu["id"]: lu["annotations"] for frame in chosen for lu in frame["lus"]}
    of_frames = {frame["id"]: sum(lu["annotations"] for lu in frame["lus"]) for frame in chosen}
    rows: list[Row] = [
        {
            "item": item,
            "schema": loaded.schemas[schema],
            "properties": {"score": round(score, 4), "share": round(share, 4), "rank": rank, "examples": len(own)}
            | {"annotations": sizes.get(item) or of_frames[item], "example": _marked(occurrences[own[typical]])},
        }
        for item, own in places.items()
        for rank, (schema, score, share, typical) in enumerate(grounding.groundings(joint[own], best[own], usual), 1)
    ]

    def save(writing: Write) -> None:
        if _frames(writing.transaction, resource, names) != chosen:
            raise ConflictError(f"{resource} has changed while it was being grounded. Run this again.")
        properties = training.of_model(loaded) | {"sample": sample, "sampleSeed": seed, "reach": REACH}
        properties["usual"] = usual.tolist()
        run = runs.record(writing, "schemas ground", [resource], ", ".join(sorted(names)), **properties)
        writing.run("schemas/ground", resource=resource, frames=list(of_frames), rows=rows, run=run)

    write(lexicon.database, f"grounding {resource}", save)
    firsts = Counter((row["schema"], row["item"] in sizes) for row in rows if row["properties"]["rank"] == 1)
    table = [{"schema": name, "frames": firsts[name, False], "lus": firsts[name, True]} for name in loaded.schemas]
    return Grounded(len(places) - len(units), len(units), len(occurrences), Rows.of(table))


def check_grounding(
    lexicon: Lexicon,
    resources: Names,
    framenet: str,
    *,
    schemas: Names = (),
    languages: Names = (),
    sample: int | None = sampling.SAMPLE,
    **changes: Any,
) -> Check:
    """Do the frames that labelled sentences name as their source domain get those sentences' schemas?

    The model is trained without these sentences, and kept in the cache. Nothing is written.
    """
    recipe = settings.recipe(**changes)
    found = training.dataset(lexicon, listed(resources), schemas, languages)
    every = lexicon.database.reading(lambda transaction: _frames(transaction, framenet, []))
    names = {frame["name"] for frame in every}
    labels: dict[str, Counter[str]] = {}
    for label in (label for one in found.main for label in one.labels if label.frame in names):
        labels.setdefault(label.frame, Counter())[label.schema] += 1
    tested = [frame for frame in every if frame["name"] in labels and any(lu["annotations"] for lu in frame["lus"])]
    if len(tested) < 2:
        raise FramelexError(f"The sentences name fewer than two annotated frames of {framenet} as a source domain.")
    rest = [one for one in found.main if not any(label.frame in labels for label in one.labels)]
    progress.note(f"Leaving out the {len(found.main) - len(rest):,} sentences that name one of {len(labels)} frames")
    learner = Learner(recipe)
    folder = folders.cache() / "schemas" / learner.digest(rest, found.plain)
    with storage.lock(folder):
        if not storage.is_model(folder):
            learner.model(rest, found.plain, folder).save(folder)
    model = SchemaModel.load(folder)
    units = lexicon.database.reading(lambda transaction: sampling.draw(transaction, tested, sample, recipe.seed))
    _, answers, places = _classified(model, units)
    joint = answers.joint()
    means = np.array([joint[places[frame["id"]]].mean(axis=0)[:-1] for frame in tested])
    rows: list[Row] = [
        {"frame": frame["name"], "labelled": labels[frame["name"]].most_common(1)[0][0]}
        | {"labels": labels[frame["name"]].total(), "grounded": model.schemas[mean.argmax()]}
        | {"score": float(mean.max()), "examples": len(places[frame["id"]])}
        for frame, mean in zip(tested, means, strict=True)
    ]
    shares = np.array([[labels[row["frame"]][name] / row["labels"] for name in model.schemas] for row in rows])
    measures = {
        "the likeliest schema is the commonest label": np.equal.outer(
            [row["grounded"] for row in rows], [row["labelled"] for row in rows]
        ),
        "the probability of the labels": (means / means.sum(axis=1, keepdims=True)) @ shares.T,
    }
    columns = ["measure", "frames", "value", "chance", "p"]
    summary = [
        dict(zip(columns, (name, len(rows), *grounding.against_chance(matches * 1.0, recipe.seed)), strict=True))
        for name, matches in measures.items()
    ]
    return Check(Rows(columns, summary), Rows.of(rows))


def _frames(transaction: Transaction, resource: str, names: list[str]) -> list[Row]:
    lookup.resource(transaction, resource)
    keys = {lookup.frame_key(transaction, f"{resource}:{name.removeprefix(resource + ':')}") for name in names}
    every = transaction.run("align/frames", resource=resource)
    return [frame for frame in every if not keys or f"{resource}:{frame['name']}" in keys]


def _draw(
    transaction: Transaction, resource: str, names: list[str], sample: int | None, seed: int
) -> tuple[list[Row], list[Unit]]:
    frames = _frames(transaction, resource, names)
    if not (units := sampling.draw(transaction, frames, sample, seed)):
        raise FramelexError(f"There is no annotated sentence of {' or '.join(names) or resource} to classify.")
    return frames, units


def _classified(model: SchemaModel, units: list[Unit]) -> tuple[list[Occurrence], Answers, dict[int, list[int]]]:
    """The units' occurrences, the answers for them, and the places among them of each frame's and LU's."""
    occurrences: list[Occurrence] = []
    places: dict[int, list[int]] = {}
    for unit in units:
        for item in (unit.frame, unit.id):
            places.setdefault(item, []).extend(range(len(occurrences), len(occurrences) + len(unit.occurrences)))
        occurrences += unit.occurrences

    def parts() -> Iterator[Answers]:
        with progress.bar("Classifying", len(occurrences), " examples") as bar:
            for start in range(0, len(occurrences), _AT_ONCE):
                yield model.classify_targets(some := occurrences[start : start + _AT_ONCE])
                bar.update(len(some))

    return occurrences, Answers(*map(np.concatenate, zip(*parts(), strict=True))), places


def _marked(occurrence: Occurrence) -> str:
    """The words that the model has read, with the target between ⟦ and ⟧."""
    return " ".join(cropped(occurrence, REACH).marked().split())
