"""Measure a frame model on a resource's held-out annotations, and write what it confuses into the graph."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.errors import FramelexError
from framelex.jobs import runs
from framelex.jobs.arguments import listed
from framelex.jobs.frames import corpora, training
from framelex.jobs.frames.inventories import Frames
from framelex.lexicon import Lexicon, linking, lookup
from framelex.lexicon.writes import Write, write
from framelex.loaders import texts
from framelex.models.frames import detection, metrics
from framelex.models.frames.data import DEV, TEST, TRAIN, Corpus, Example, fingerprint
from framelex.models.frames.matching import covered
from framelex.models.frames.model import FrameModel
from framelex.models.frames.scoring import Scorer
from framelex.models.frames.tagger import Tagger
from framelex.models.words import words

PARTS = {"test": (TEST,), "dev": (DEV,), "all": (TRAIN, DEV, TEST)}
LENGTH_STEP, LONGEST = 10, 60


class Outcome(NamedTuple):
    """One target. Frames are indices into the inventory."""

    example: Example
    gold: int
    listed: int
    score: float
    open: int
    open_score: float
    baseline: int | None
    ambiguous: bool


@dataclass
class FrameEvaluation:
    summary: Rows
    """A row for each resource."""
    by: dict[str, Rows]
    """The results by frame, lu and length, each confusion, and each error."""


def evaluate_frames(
    lexicon: Lexicon,
    resources: str | Sequence[str],
    model: training.Model | None = None,
    *,
    split: str = "test",
    encoder: str | None = None,
    save: bool = True,
) -> FrameEvaluation:
    """Give the gold targets their frames. Without a `model`, the first resource's prototypes do.

    With `save`, the confusions go into the graph, and so does each frame's F1 if the model has not seen the resource.
    """
    loaded, data = _prepare(lexicon, resources, model, split, encoder)
    summary: list[Row] = []
    by: dict[str, list[Row]] = {}
    for corpus, examples in data:
        outcomes = _outcomes(loaded, corpus, examples)
        summary.append(_summary(loaded, corpus, outcomes, split))
        tables = _tables(corpus, outcomes)
        for name, rows in tables.items():
            by.setdefault(name, []).extend({"resource": corpus.inventory.resource} | row for row in rows)
        if save:
            _save(lexicon, loaded, corpus, outcomes, summary[-1])
    return FrameEvaluation(Rows.of(summary), {name: Rows.of(rows) for name, rows in by.items()})


def evaluate_tagging(
    lexicon: Lexicon,
    resources: str | Sequence[str],
    model: training.Model | None = None,
    *,
    split: str = "test",
    encoder: str | None = None,
) -> Rows:
    """Tag the annotated sentences as raw text. Precision needs sentences that are annotated completely."""
    loaded, data = _prepare(lexicon, resources, model, split, encoder)
    rows = []
    for corpus, examples in data:
        inventory, complete = corpus.inventory, all(example.complete for example in examples)
        gold = detection.gold(Corpus(inventory, examples), *PARTS[split], complete=False)
        wanted = {(text, at, inventory.frames[frame].id) for text, some in gold.items() for at, frame in some.items()}
        pieces = [(text, piece) for text in gold for piece in texts.from_text(text, inventory.language)]
        for with_lexicon in (True, False):
            tagged = Tagger(loaded, inventory, with_lexicon).tag([piece.text for _, piece in pieces])
            found = {
                (text, covered(words(text), [(a + piece.start, b + piece.start) for a, b in spans]), frames[0][0].id)
                for (text, piece), targets in zip(pieces, tagged, strict=True)
                for spans, _, frames in targets
            }
            row: Row = {
                "resource": inventory.resource,
                "language": inventory.language,
                "lexicon": with_lexicon,
                "targets": len(wanted),
            }
            for name, length in (("target", 2), ("frame", 3)):
                precision, recall, f1 = metrics.overlap(
                    {one[:length] for one in wanted}, {one[:length] for one in found}
                )
                row |= {f"{name}Precision": precision if complete else None, f"{name}Recall": recall}
                row[f"{name}F1"] = f1 if complete else None
            rows.append(row)
    return Rows.of(rows)


def _prepare(
    lexicon: Lexicon, resources: str | Sequence[str], model: training.Model | None, split: str, encoder: str | None
) -> tuple[FrameModel, list[tuple[Corpus, list[Example]]]]:
    names = listed(resources)
    if split not in PARTS or not names:
        raise FramelexError(f"Name a resource, and one of the splits {', '.join(PARTS)}.")
    lexicon.database.reading(lambda transaction: [lookup.resource(transaction, name) for name in names])
    loaded = training.chosen(lexicon, model, names[:1], encoder)
    complete, seen, data = loaded.about.get("complete", ()), set(loaded.seen.tolist()), []
    for name in names:
        corpus = lexicon.database.reading(
            lambda transaction, name=name: corpora.read(Frames(transaction), name, loaded.labels, name in complete)  # type: ignore[misc]
        )
        inventory = corpus.inventory
        loaded.check_inventory(inventory)
        held = [one for one in corpus.part(*PARTS[split]) if not inventory.frames[corpus.entry(one).frame].dummy]
        examples = [one for one in held if fingerprint(one.occurrence.text) not in seen]
        if len(examples) < len(held):
            progress.note(
                f"{len(held) - len(examples):,} targets of {name} are left out: the model has learnt their sentences"
            )
        if not examples:
            raise FramelexError(f'{name} has no annotations in the split "{split}" that the model has not learnt.')
        data.append((corpus, examples))
    return loaded, data


def _outcomes(model: FrameModel, corpus: Corpus, examples: list[Example]) -> list[Outcome]:
    inventory, occurrences = corpus.inventory, [example.occurrence for example in examples]
    entries = [corpus.entry(example) for example in examples]
    units = model.head.units(model.encoder.vectors(occurrences, inventory.resource))
    answers = Scorer(model, inventory).answers(occurrences, units, [[entry.word] for entry in entries])
    held = {example.occurrence.text for example in examples}
    counts = Counter(
        (corpus.entry(one).word, corpus.entry(one).frame, one.part == TRAIN)
        for one in corpus.learnt()
        if one.occurrence.text not in held
    )
    outcomes = []
    for example, entry, (open_, frames, scores) in zip(examples, entries, answers, strict=True):
        # The baseline takes the word's most frequent frame in running text, and else in the exemplars.
        _, _, usual = max((counts[entry.word, f, True], counts[entry.word, f, False], -f) for f in frames.tolist())
        baseline = -usual if counts else None
        guess, score = int(frames[scores.argmax()]), float(scores.max())
        open_score = float(open_.max()) / max(float(open_.sum()), 1e-9)
        outcomes.append(
            Outcome(example, entry.frame, guess, score, int(open_.argmax()), open_score, baseline, len(frames) > 1)
        )
    return outcomes


def _accuracies(outcomes: list[Outcome]) -> Row:
    return {
        "targets": len(outcomes),
        "accuracy": metrics.share([one.listed == one.gold for one in outcomes]),
        "ambiguous": metrics.share([one.listed == one.gold for one in outcomes if one.ambiguous]),
        "withoutLexicon": metrics.share([one.open == one.gold for one in outcomes]),
    }


def _summary(model: FrameModel, corpus: Corpus, outcomes: list[Outcome], split: str) -> Row:
    inventory = corpus.inventory
    gold, listed, scores, open_, open_scores = (np.array(column) for column in list(zip(*outcomes, strict=True))[1:6])
    size, counted = len(inventory.frames), [one for one in outcomes if one.baseline is not None]
    known = np.array([bool(labels) for labels in Scorer(model, inventory).labels])
    return (
        {"resource": inventory.resource, "language": inventory.language, "split": split}
        | _accuracies(outcomes)
        | {
            "macroF1": metrics.macro_f1(gold, listed, size),
            "macroF1WithoutLexicon": metrics.macro_f1(gold, open_, size),
            "baseline": metrics.share([one.baseline == one.gold for one in counted]),
            "baselineAmbiguous": metrics.share([one.baseline == one.gold for one in counted if one.ambiguous]),
            "ambiguousTargets": sum(one.ambiguous for one in outcomes),
            "knownTargets": metrics.share(known[gold]),
            "knownFrames": metrics.share(known[np.unique(gold)]),
            "calibrationError": metrics.calibration_error(scores, listed == gold),
            "calibrationErrorWithoutLexicon": metrics.calibration_error(open_scores, open_ == gold),
        }
    )


def _tables(corpus: Corpus, outcomes: list[Outcome]) -> dict[str, list[Row]]:
    names = [frame.name for frame in corpus.inventory.frames]
    f1s = {name: _f1(corpus, outcomes, field) for name, field in (("f1", "listed"), ("f1WithoutLexicon", "open"))}

    def grouped(key: Callable[[Outcome], object], describe: Callable[[Outcome], Row]) -> list[Row]:
        groups: dict[object, list[Outcome]] = {}
        for outcome in outcomes:
            groups.setdefault(key(outcome), []).append(outcome)
        return [
            describe(some[0]) | _accuracies(some) | {"errors": sum(one.listed != one.gold for one in some)}
            for some in groups.values()
        ]

    def length(outcome: Outcome) -> int:
        return min(max(len(words(outcome.example.occurrence.text)) - 1, 0) // LENGTH_STEP * LENGTH_STEP, LONGEST) + 1

    def worst_first(rows: Iterable[Row]) -> list[Row]:
        return sorted(rows, key=lambda row: (-row["errors"], -row["targets"]))

    by_length = grouped(
        length, lambda one: {"fromWords": (n := length(one)), "toWords": None if n > LONGEST else n + LENGTH_STEP - 1}
    )
    return {
        "frame": worst_first(
            grouped(
                lambda one: one.gold,
                lambda one: {"frame": names[one.gold]} | {n: f1[one.gold] for n, f1 in f1s.items()},
            )
        ),
        "lu": worst_first(
            grouped(
                lambda one: one.example.entry,
                lambda one: {"lu": corpus.entry(one.example).name, "frame": names[one.gold]},
            )
        ),
        "length": sorted(by_length, key=lambda row: row["fromWords"]),
        "confusion": [
            {"frame": names[gold], "takenFor": names[guess], "count": count, "share": share}
            for gold, guess, count, share in _confusions(outcomes)
        ],
        "error": [
            {"lu": corpus.entry(one.example).name, "frame": names[one.gold], "takenFor": names[one.listed]}
            | {"score": float(one.score), "sentence": one.example.occurrence.marked()}
            for one in sorted(outcomes, key=lambda one: -one.score)
            if one.listed != one.gold
        ],
    }


def _f1(corpus: Corpus, outcomes: list[Outcome], field: str) -> list[float]:
    gold, guessed = np.array([(one.gold, getattr(one, field)) for one in outcomes]).T
    return list(map(float, metrics.f1_by_class(gold, guessed, len(corpus.inventory.frames))))


def _confusions(outcomes: list[Outcome]) -> list[tuple[int, int, int, float]]:
    """Without the lexicon, since that shows what the model itself cannot tell apart."""
    totals = Counter(one.gold for one in outcomes)
    pairs = Counter((one.gold, one.open) for one in outcomes if one.open != one.gold)
    return [(gold, guess, count, count / totals[gold]) for (gold, guess), count in pairs.most_common()]


def _save(lexicon: Lexicon, model: FrameModel, corpus: Corpus, outcomes: list[Outcome], summary: Row) -> None:
    target, source = corpus.inventory.resource, model.about["resources"][0]
    ids = [frame.id for frame in corpus.inventory.frames]
    confusions = [[ids[gold], ids[guess], count, share] for gold, guess, count, share in _confusions(outcomes)]
    f1 = _f1(corpus, outcomes, "open")
    scores = [[ids[frame], f1[frame], count] for frame, count in Counter(one.gold for one in outcomes).items()]
    figures = {name: value for name, value in summary.items() if name not in ("resource", "language")}

    def save(writing: Write) -> None:
        transfer = target not in model.about["resources"] and source in lookup.resources(writing.transaction)
        resources = [source, target] if transfer else [target]
        run = runs.record(writing, "frames evaluate", resources, **runs.of_model(model.about) | figures)
        writing.run("frames/confusions", resource=target, rows=confusions, run=run)
        if transfer:
            linking.update(writing, source, target)
            writing.run("frames/transfer", source=source, target=target, rows=scores)

    write(lexicon.database, f"saving an evaluation on {target}", save)
