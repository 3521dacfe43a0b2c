"""Measure models of image schemas, and the baseline that needs no training."""

from dataclasses import dataclass, replace
from typing import Any

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.errors import FramelexError
from framelex.jobs.arguments import Names, listed
from framelex.jobs.schemas import training
from framelex.jobs.schemas.training import Model
from framelex.lexicon import Lexicon
from framelex.models import processes
from framelex.models.schemas import clustering, data, experiment, scores, settings
from framelex.models.schemas.building import Learner
from framelex.models.schemas.experiment import Dataset, Trial

CURVE = (0.1, 0.25, 0.5)
"""The shares of the training part that a model is trained on for its learning curve, besides all of it."""


@dataclass
class Evaluation:
    about: Row
    summary: Rows
    """A row for each language."""
    by: dict[str, Rows]
    """The tables "schema", "confusion", "error", "curve" and "beyond"."""


def evaluate_schemas(
    lexicon: Lexicon,
    resources: Names,
    model: Model | None = None,
    *,
    schemas: Names = (),
    languages: Names = (),
    splits: int = data.FOLDS,
    by_metaphor: bool = True,
    curve: bool = False,
    curve_splits: int = 0,
    **changes: Any,
) -> Evaluation:
    """Cross-validate a method, or test a `model` on the sentences that it has not seen. Nothing is written.

    `curve` adds the learning curve of the untrained encoders, and `curve_splits` that of the method on so many splits.
    """
    names = listed(resources)
    if model and (changes or schemas or languages or curve_splits or splits != data.FOLDS):
        raise FramelexError("A trained model has its own settings. Leave out --model to cross-validate others.")
    if not 0 <= curve_splits <= splits <= data.FOLDS or not splits:
        raise FramelexError(f"There are 1 to {data.FOLDS} splits, and the learning curve takes some of them.")
    if processes.count() > 1:
        raise FramelexError("An evaluation runs in one process.")
    grouped: list[Trial] = []
    points: list[Row] = []
    if model:
        loaded = training.load(model)
        examples = training.labelled(lexicon, names)
        kept = data.restricted(examples, loaded.schemas)
        trials = [experiment.of_model(loaded, Dataset(kept, [], *experiment.rest(examples, set(loaded.schemas))))]
    else:
        recipe = settings.recipe(**changes)
        found = training.dataset(lexicon, names, schemas, languages)
        learner, parts = Learner(recipe), experiment.parts(found, False, recipe.seed)[:splits]
        by_metaphor = by_metaphor and data.shares_metaphors(found.main)
        apart = experiment.parts(found, True, recipe.seed)[:splits] if by_metaphor else []
        trials, grouped = _trials(learner, parts, "Random split"), _trials(learner, apart, "Split by metaphor")
        if (curve or curve_splits) and recipe.partner:
            untrained = Learner(replace(recipe, method="frozen", epochs=0))
            points += [_point(untrained, parts, tenth / 10) for tenth in range(1, 11)]
        if curve_splits and recipe.epochs:
            points += [_point(learner, parts[:curve_splits], share) for share in (*CURVE, 1.0)]
    tables = {"schema": scores.by_schema, "confusion": scores.confusion, "error": scores.errors}
    by = {name: table(trials) for name, table in tables.items()}
    by |= {"curve": Rows.of(points), "beyond": scores.beyond(trials)}
    about = trials[0].model.about | {"testedOn": names, "splits": None if model else splits}
    return Evaluation(about, scores.summary(trials, grouped), by)


def _trials(learner: Learner, parts: list[tuple[Dataset, Dataset]], kind: str) -> list[Trial]:
    trials = []
    for number, (train, test) in enumerate(parts, 1):
        if learner.recipe.epochs:
            progress.note(f"{kind} {number} of {len(parts)}: {len(train.main):,} sentences to learn from")
        trials.append(experiment.trial(learner, train, test))
    return trials


def _point(learner: Learner, parts: list[tuple[Dataset, Dataset]], share: float) -> Row:
    smaller = [(Dataset(data.part(train.main, share, learner.recipe.seed), [], [], []), test) for train, test in parts]
    return scores.curve_point(learner.recipe.method, share, _trials(learner, smaller, "Learning curve, split"))


def cluster_schemas(
    lexicon: Lexicon,
    resources: Names,
    *,
    schemas: Names = (),
    language: str = "en",
    parser: str = clustering.PARSER,
    seed: int = 0,
) -> Rows:
    """The unsupervised baseline over the paper's grid of settings, the best first. `parser` is a spaCy pipeline."""
    examples = training.dataset(lexicon, listed(resources), schemas, language).main
    pipeline = clustering.load_parser(parser)
    if pipeline.lang != examples[0].language:
        raise FramelexError(f"{parser} parses {pipeline.lang}, and the sentences are in {language}. Name a --parser.")
    found = list(clustering.triples(list(pipeline.pipe(one.text for one in examples))))
    labels = [examples[triple.sentence].schemas[0] for triple in found]
    covered = {"triples": len(found), "coverage": len({triple.sentence for triple in found}) / len(examples)}
    rows = []
    for setting in clustering.GRID:
        figures = scores.averages(labels, clustering.cluster(found, labels, setting, seed))
        row: Row = dict(zip(("vectors", "clusters", "affinity", "assignment"), setting, strict=True))
        row |= {name: figures[name] for name in ("accuracy", "macroF1", "weightedF1")}
        rows.append(row | {"baseline": max(map(labels.count, set(labels))) / len(labels)} | covered)
    return Rows(list(rows[0]), sorted(rows, key=lambda row: -row["accuracy"]))
