"""What to annotate next in a language, and the experiment that tests the choice."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.embeddings import Matrix
from framelex.embeddings.geometry import Indices
from framelex.errors import FramelexError
from framelex.jobs.frames.study import Study
from framelex.lexicon import Lexicon
from framelex.models.frames import metrics, selection
from framelex.models.frames.data import DEV, TEST, TRAIN
from framelex.models.frames.selection import PREDICTORS, Regression

BUDGET, CAP, CAP_OF_AN_LU = 5000, 200, 20
BUDGET_STEPS = (0.1, 0.25, 0.5, 1)
_LUS_SHOWN = 8
_COLUMNS = [
    "rank",
    "frame",
    "lu",
    "annotate",
    "annotated",
    "gain",
    "frequency",
    "counterpart",
    "kind",
    "lus",
    "example",
]


@dataclass
class Experiment:
    settings: Row
    curves: Rows
    """Accuracy and macro-F1 on the target's test part, for each way to select and each budget."""
    gains: Rows
    """Each item's measured and predicted ΔF."""
    kinds: Rows
    """The mean ΔF by kind of link."""
    regressions: Rows


def select_frames(
    lexicon: Lexicon,
    source: str,
    target: str | None = None,
    *,
    budget: int = BUDGET,
    cap: int = CAP,
    by: str = "frame",
    predictors: str = "monolingual",
    unweighted: bool = False,
    fit_on: tuple[str, str] | None = None,
    encoder: str | None = None,
) -> Rows:
    """A work list: the frames or LUs that gain most, until `budget` annotations are given out.

    The predicted ΔF is weighted by frequency in the source. `unweighted`, it is the thesis's order.
    A frame gets up to `cap`, those that it has included. `fit_on` is another pair to fit the regression on.
    """
    study = _study(lexicon, source, target, by, encoder, budget, cap)
    measured = study.predictors(predictors)
    gains = _regressions(lexicon, by, fit_on, encoder)[predictors].predict(measured, study.linked)
    inventory, corpus = study.inventory, study.corpus
    by_entry = np.bincount([example.entry for example in corpus.examples], minlength=len(inventory.entries))
    by_frame = np.bincount([entry.frame for entry in inventory.entries], by_entry, len(inventory.frames)).astype(int)
    done = by_entry if by == "lu" else by_frame
    # Nothing is known of a frame that the source has no examples of and the target no words for.
    used = np.isin(study.frames, [entry.frame for entry in inventory.entries] if target else [])
    worth = gains if unweighted else gains * study.frequencies
    order = [item for item in _ranked(worth, done) if study.real[item] and (study.linked[item] or used[item])]
    given = selection.fill(order, (CAP_OF_AN_LU if by == "lu" else cap) - done, study.frames, cap - by_frame, budget)
    sources = {frame["id"]: frame for frame in study.sample.frames}
    shown = {key: unit.occurrences for unit in reversed(study.sample.units) for key in (unit.id, unit.frame)}
    rows = []
    for rank, (item, count) in enumerate(given.items(), 1):
        frame = study.frames[item]
        others = [sources[other] for other in study.counterparts[frame] if other in sources]
        lus = sorted((lu for other in others for lu in other["lus"]), key=lambda lu: -lu["annotations"])
        lus = [lu for lu in lus if by == "frame" or lu["id"] in study.models[item]]
        example = min((one.text for lu in lus[:1] for one in shown.get(lu["id"], [])), key=len, default=None)
        values = [rank, inventory.frames[frame].name, inventory.entries[item].name if by == "lu" else None, count]
        values += [int(done[item]), round(float(gains[item]), 3), round(float(study.frequencies[item]), 5)]
        values += [", ".join(other["name"] for other in others) or None]
        values += [inventory.kinds[frame], ", ".join(lu["name"] for lu in lus[:_LUS_SHOWN]) or None, example]
        rows.append(dict(zip(_COLUMNS, values, strict=True)))
    columns = [
        name
        for name in _COLUMNS
        if (by == "lu" or name != "lu") and (target or name not in ("annotated", "counterpart", "kind"))
    ]
    return Rows(columns, [{name: row[name] for name in columns} for row in rows])


def selection_experiment(
    lexicon: Lexicon,
    source: str,
    target: str,
    *,
    budget: int = BUDGET,
    cap: int = CAP,
    by: str = "frame",
    fit_on: tuple[str, str] | None = None,
    encoder: str | None = None,
    seeds: int = 5,
) -> Experiment:
    """Hide the target's annotations, give back those that each way selects, and test on its test part."""
    study = _study(lexicon, source, target, by, encoder, budget, cap, seeds)
    train, gold, size = study.part(TRAIN), study.part(TEST).frames, len(study.inventory.frames)
    regressions = _regressions(lexicon, by, fit_on, encoder)
    predicted = {kind: regressions[kind].predict(study.predictors(kind), study.linked) for kind in PREDICTORS}
    pools = selection.members(train.items, len(study.frames))
    wanted = study.counts(TRAIN).clip(max=CAP_OF_AN_LU if by == "lu" else cap)
    budgets = sorted({max(1, round(budget * step)) for step in BUDGET_STEPS})
    results: dict[tuple[str, int], list[tuple[float, float, int]]] = {}
    qualities = []

    def note(name: str, size_: int, guessed: Indices, spent: int) -> None:
        results.setdefault((name, size_), []).append(
            (np.mean(guessed == gold), metrics.macro_f1(gold, guessed, size), spent)
        )

    with progress.bar("The experiment", seeds * len(budgets), " budgets") as bar:
        for seed in range(seeds):
            lots = np.random.default_rng(seed)
            extremes = study.extremes(TEST, seed)
            qualities.append([study.quality(guessed, TEST) for guessed in extremes])
            note("source only", 0, extremes[0], 0)
            note("all of both", len(train.items), extremes[1], len(train.items))
            shuffled = [lots.permutation(pool) for pool in pools]
            orders = {kind: _ranked(gains, lots.random(len(gains))) for kind, gains in predicted.items()}
            orders["weighted"] = _ranked(predicted["monolingual"] * study.frequencies, np.zeros(len(pools)))
            orders["random"] = lots.permutation(len(pools)).tolist()
            for step in budgets:
                for name, order in orders.items():
                    given = selection.fill(order, wanted, study.frames, np.full(size, cap), step)
                    rows = np.concatenate([shuffled[item][:count] for item, count in given.items()])
                    note(name, step, study.guesses(rows, TEST, seed), len(rows))
                    if name == "crosslingual":
                        note("target only", step, study.guesses(rows, TEST, seed, supplemented=False), len(rows))
                bar.update()
    settings = {"source": source, "target": target, "by": by, "cap": cap, "seeds": seeds, "targets": len(gold)}
    settings |= {"encoder": str(study.cache.checkpoint), "fittedOn": " to ".join(fit_on or ("English", "Latvian"))}
    before, after = np.mean(qualities, axis=0)
    gains = _gains(study, before, after, predicted)
    return Experiment(settings, _curves(results), gains, _kinds(gains), _weights(regressions, gains))


def fit_regressions(study: Study) -> dict[str, Regression]:
    """ΔF is measured on the target's dev part."""
    before, after = (study.quality(guessed, DEV) for guessed in study.extremes(DEV, 0))
    return {
        kind: selection.fit(study.predictors(kind), study.linked, before, after, study.counts(DEV))
        for kind in PREDICTORS
    }


def _study(lexicon: Lexicon, source: str, target: str | None, by: str, encoder: str | None, *counts: int) -> Study:
    if min(counts) < 1:
        raise FramelexError("The budget, the cap and the number of seeds are at least 1.")
    return Study(lexicon, source, target, by, encoder)


def _regressions(
    lexicon: Lexicon, by: str, fit_on: tuple[str, str] | None, encoder: str | None
) -> dict[str, Regression]:
    if fit_on:
        return fit_regressions(Study(lexicon, *fit_on, by, encoder))
    return {kind: selection.fitted(by, kind) for kind in PREDICTORS}


def _ranked(gains: Matrix, ties: np.ndarray) -> list[int]:
    return list(map(int, np.lexsort((ties, -gains))))


def _curves(results: dict[tuple[str, int], list[tuple[float, float, int]]]) -> Rows:
    rows = []
    for (name, budget), runs in sorted(results.items(), key=lambda item: item[0][::-1]):
        accuracy, macro, spent = np.array(runs).T
        row = {
            "selection": name,
            "budget": budget,
            "annotations": round(spent.mean()),
            "accuracy": float(accuracy.mean()),
        }
        rows.append(
            row | {"deviation": float(accuracy.std(ddof=1)) if len(runs) > 1 else None, "macroF1": float(macro.mean())}
        )
    return Rows.of(rows)


def _gains(study: Study, before: Matrix, after: Matrix, predicted: dict[str, Matrix]) -> Rows:
    inventory, counts, rows = study.inventory, study.counts(TEST), []
    for item in np.flatnonzero(counts):
        frame = study.frames[item]
        row: Row = {"frame": inventory.frames[frame].name} | (
            {"lu": inventory.entries[item].name} if study.by == "lu" else {}
        )
        row |= {"kind": inventory.kinds[frame] if study.linked[item] else "unaligned", "targets": int(counts[item])}
        row |= {
            "sourceOnly": float(before[item]),
            "withTarget": float(after[item]),
            "gain": float(after[item] - before[item]),
        }
        rows.append(row | {kind: float(gains[item]) for kind, gains in predicted.items()})
    return Rows.of(sorted(rows, key=lambda row: -row["gain"]))


def _kinds(gains: Rows) -> Rows:
    return Rows.of(
        [
            {"kind": kind, "count": count}
            | {
                name: sum(row[name] for row in gains if row["kind"] == kind) / count
                for name in ("sourceOnly", "withTarget", "gain")
            }
            for kind, count in Counter(row["kind"] for row in gains).most_common()
        ]
    )


def _weights(regressions: dict[str, Regression], gains: Rows) -> Rows:
    """With each regression, how its predictions correlate with the measured ΔF of the linked items."""
    linked, rows = [row for row in gains if row["kind"] != "unaligned"], []
    for kind, regression in regressions.items():
        pairs = np.array([(row[kind], row["gain"]) for row in linked]).reshape(-1, 2)
        varied = len(pairs) > 2 and pairs.std(axis=0).min() > 1e-9
        correlation = float(np.asarray(np.corrcoef(pairs.T))[0, 1]) if varied else None
        weights = ", ".join(
            f"{name} {weight:+.3f}" for name, weight in zip(PREDICTORS[kind], regression.weights, strict=True)
        )
        rows.append({"predictors": kind, "weights": weights, "intercept": regression.intercept, "r": correlation})
    return Rows.of(rows)
