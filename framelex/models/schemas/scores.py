"""The tables of an evaluation, from what the models have answered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from framelex.cypher import Row, Rows
from framelex.models.frames.metrics import calibration_error, overlap, share
from framelex.models.schemas import data
from framelex.models.schemas.experiment import Trial, outcomes
from framelex.models.schemas.model import PLAIN
from framelex.models.schemas.settings import THRESHOLD


def averages(gold: Sequence[str] | np.ndarray, guessed: Sequence[str] | np.ndarray) -> dict[str, float]:
    """The macro average is over the classes that are in the gold data."""
    found = {"accuracy": float(np.mean(np.equal(gold, guessed)))}
    for kind in ("macro", "weighted"):
        values = precision_recall_fscore_support(gold, guessed, labels=np.unique(gold), average=kind, zero_division=0)
        found |= {kind + name: float(value) for name, value in zip(("Precision", "Recall", "F1"), values, strict=False)}
    return found


def summary(trials: list[Trial], grouped: list[Trial]) -> Rows:
    """The means over the splits, for each language and for those that were learnt together."""
    learnt = sorted({language for trial in trials for language in trial.model.about["languages"]})
    sizes = Counter(one.language for trial in trials for one in trial.examples)
    own = [language for language, _ in sizes.most_common() if language in learnt]
    groups = [[language] for language in own] + [own] * (len(own) > 1)
    rows = []
    for languages in groups + [[language] for language in sorted(sizes) if language not in learnt]:
        figures, apart = (list(_figures(some, languages)) for some in (trials, grouped))
        accuracies = [one["accuracy"] for one in figures]
        texts = {one.text for trial in trials for one in trial.examples if one.language in languages}
        row: Row = {"language": "+".join(languages), "zeroShot": languages[0] not in learnt, "sentences": len(texts)}
        row |= {"splits": len(figures), "accuracy": float(np.mean(accuracies))}
        row["deviation"] = float(np.std(accuracies, ddof=1)) if len(figures) > 1 else None
        row["newMetaphors"] = share(np.array([one["accuracy"] for one in apart])) if languages[0] in learnt else None
        rows.append(row | {name: float(np.mean([one[name] for one in figures])) for name in figures[0]})
    return Rows(list(rows[0]), rows)


def _figures(trials: list[Trial], languages: list[str]) -> Iterator[dict[str, Any]]:
    for trial in trials:
        if (chosen := np.array([one.language in languages for one in trial.examples])).any():
            model = trial.model
            gold, guessed = (side[chosen] for side in outcomes(trial.examples, trial.answers, model.schemas))
            commonest = model.schemas[model.counts.argmax()]
            yield {
                "baseline": share(np.array([commonest in one.schemas for one in trial.examples])[chosen]),
                **averages(gold, guessed),
                "calibrationError": calibration_error(trial.answers.schemas.max(axis=1)[chosen], gold == guessed),
                "takenForNone": share(trial.answers.plain[chosen] >= PLAIN) if model.detector else 0,
            }


def pooled(trials: list[Trial]) -> tuple[np.ndarray, np.ndarray]:
    """The gold and the guessed schemas of all splits, in the languages that were learnt if any of those is tested."""
    sides = [outcomes(trial.examples, trial.answers, trial.model.schemas) for trial in trials]
    learnt = np.array([one.language in trial.model.about["languages"] for trial in trials for one in trial.examples])
    gold, guessed = (np.concatenate(side)[learnt if learnt.any() else ~learnt] for side in zip(*sides, strict=True))
    return gold, guessed


def by_schema(trials: list[Trial]) -> Rows:
    gold, guessed = pooled(trials)
    names, columns = np.union1d(gold, guessed), ["schema", "precision", "recall", "f1", "sentences"]
    values = precision_recall_fscore_support(gold, guessed, labels=names, average=None, zero_division=0)
    rows = zip(*(column.tolist() for column in (names, *values[:3], values[3].astype(int))), strict=True)
    return Rows(columns, [dict(zip(columns, row, strict=True)) for row in rows])


def confusion(trials: list[Trial]) -> Rows:
    gold, guessed = (side.tolist() for side in pooled(trials))
    sizes, pairs = Counter(gold), Counter(zip(gold, guessed, strict=True))
    rows = [
        {"schema": schema, "takenFor": other, "count": count, "share": count / sizes[schema]}
        for (schema, other), count in sorted(pairs.items())
    ]
    return Rows(list(rows[0]), rows)


def errors(trials: list[Trial]) -> Rows:
    """The surest mistakes first. Some are mistakes of the labels."""
    rows = {
        one.text: {"language": one.language, "text": one.text, "schema": gold, "takenFor": guess, "score": score}
        for trial in trials
        for one, score, gold, guess in zip(
            trial.examples,
            trial.answers.schemas.max(axis=1).tolist(),
            *(side.tolist() for side in outcomes(trial.examples, trial.answers, trial.model.schemas)),
            strict=True,
        )
        if gold != guess
    }
    return Rows(["language", "text", "schema", "takenFor", "score"], sorted(rows.values(), key=lambda r: -r["score"]))


def curve_point(method: str, part: float, trials: list[Trial]) -> Row:
    """With the half width of the 95% confidence interval of the weighted F1, as in the paper's Figure 4."""
    figures = [averages(*pooled([trial])) for trial in trials]
    scores = [one["weightedF1"] for one in figures]
    interval = float(stats.t.ppf(0.975, len(scores) - 1) * stats.sem(scores)) if len(scores) > 1 else None
    return {
        "method": method,
        "share": part,
        "sentences": round(float(np.mean([trial.model.about["examples"] for trial in trials]))),
        "splits": len(trials),
        "accuracy": float(np.mean([one["accuracy"] for one in figures])),
        "weightedF1": float(np.mean(scores)),
        "interval": interval,
    }


def beyond(trials: list[Trial]) -> Rows:
    """What the paper does not measure, each with what it was measured on."""
    rows: list[tuple[str, str, int, float | None]] = []
    if trials[0].model.detector:
        for on, some in (
            ("held-out sentences with a schema", [trial.answers.plain for trial in trials]),
            ("held-out plain sentences, model-labelled unless they are yours", [trial.plain for trial in trials]),
            ("sentences with a schema that was not learnt", [trial.others for trial in trials]),
        ):
            rows.append(("share answered NONE", on, sum(map(len, some)), share(np.concatenate(some) >= PLAIN)))
    for on, wanted in (("with one schema", False), ("with several", True), ("joined in pairs", None)):
        gold: set[object] = set()
        found: set[object] = set()
        size = 0
        for trial in trials:
            examples, answers = (trial.pairs, trial.pair_answers) if wanted is None else trial[1:3]
            sides = zip(examples, data.gold(examples, trial.model.schemas), answers.chosen(THRESHOLD), strict=True)
            for one, true, chosen in sides:
                if wanted in (None, len(one.schemas) > 1):
                    size += 1
                    gold |= {(size, at) for at in np.flatnonzero(true)}
                    found |= {(size, at) for at in np.flatnonzero(chosen)}
        for name, value in zip(("precision", "recall", "F1"), overlap(gold, found), strict=True):
            rows.append((f"{name} of all schemas given", f"held-out sentences {on}", size, value))
    columns = ["measure", "on", "answers", "value"]
    return Rows(columns, [dict(zip(columns, row, strict=True)) for row in rows if row[2]])
