"""From corpora to a frame model, by any of the methods."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache, content_key
from framelex.embeddings.checkpoint import Checkpoint
from framelex.errors import ModelError
from framelex.models import processes, storage
from framelex.models.frames import calibration, curriculum, detection
from framelex.models.frames.curriculum import Lesson
from framelex.models.frames.data import DEFINITION, DEV, TRAIN, Corpus, Label, fingerprint
from framelex.models.frames.head import centroids, prototypes
from framelex.models.frames.model import FrameModel, Sense
from framelex.models.frames.scoring import Scorer
from framelex.models.frames.settings import Recipe
from framelex.models.frames.tagger import Embed

EXAMPLES_OF_A_SENSE = {TRAIN: 20, "exemplar": 3, DEFINITION: 1}
DEV_EXAMPLES = 3000
# An encoder of one language has about half as many subwords.
MULTILINGUAL_VOCABULARY = 100_000


def build(
    corpora: list[Corpus], labels: list[Label], checkpoint: Checkpoint, recipe: Recipe, folder: Path, **about: Any
) -> FrameModel | None:
    """Training is shared among the processes. The first then finishes the model, and the others get None."""
    lessons = curriculum.lessons(corpora, recipe.exemplars, recipe.seed)
    if len({lesson.label for lesson in lessons}) < 2:
        names = ", ".join(corpus.inventory.resource for corpus in corpora)
        raise ModelError(f"A model needs examples of two frames or more, and the training part of {names} has fewer.")
    cache = VectorCache(checkpoint)
    encoder, head = cache.encoder, None
    judge: Matrix = np.zeros(0, np.float32)
    embed = encoder.vectors if recipe.epochs else cache.vectors
    if recipe.epochs:
        from framelex.models.frames import classifier, pairs

        state = storage.training_state(folder, [checkpoint, recipe, len(labels), lessons])
        if recipe.method == "finetuned-exemplar":
            judge = pairs.tune(encoder, lessons, recipe, state)
        else:
            head = classifier.tune(encoder, corpora, lessons, len(labels), recipe, state)
    if processes.rank() and recipe.epochs:
        return None

    shown = _shown(lessons, recipe)
    senses, owners = _senses(corpora, lessons, shown, apart=recipe.method == "pretrained-exemplar")
    targets, others = detection.samples(corpora)
    # One call encodes a sentence once for all three.
    every = embed([lesson.occurrence for lesson in shown] + targets + others, "Placing the senses")
    vectors, target_vectors, other_vectors = np.split(every, np.cumsum([len(shown), len(targets)]))
    head = head or prototypes(vectors, np.array([one.label for one in shown]), len(labels), *geometry.moments(vectors))
    about |= asdict(recipe) | checkpoint._asdict()
    about |= {
        "resources": [corpus.inventory.resource for corpus in corpora],
        "languages": sorted({corpus.inventory.language for corpus in corpora}),
        "multilingual": len(encoder.tokenizer) > MULTILINGUAL_VOCABULARY,
        "examples": len(lessons),
        "digest": content_key([checkpoint, recipe, labels, lessons]).hex(),
    }
    model = FrameModel(
        about,
        checkpoint,
        labels,
        head,
        senses,
        centroids(head.units(vectors), owners, len(senses)),
        np.unique([fingerprint(text) for text in {e.occurrence.text for corpus in corpora for e in corpus.learnt()}]),
        dict(calibration.USUAL[recipe.method]),
        detection.detector(head.units(target_vectors), head.units(other_vectors)),
        detection.habits(corpora),
        [(int(owner), one.occurrence) for owner, one in zip(owners, shown, strict=True)] if len(judge) else [],
        judge,
    )
    model.encoder = encoder
    calibrate(model, corpora, embed)
    if not len(judge):
        detection.calibrate(model, corpora, embed)
    return model


def calibrate(model: FrameModel, corpora: list[Corpus], embed: Embed) -> None:
    choices: dict[str, list[tuple[Matrix, int]]] = {"open": [], "lexicon": []}
    for corpus in corpora:
        scorer = Scorer(model, corpus.inventory, dummies=True)
        examples = sorted(corpus.part(DEV), key=lambda example: fingerprint(example.occurrence.text))[:DEV_EXAMPLES]
        if not (examples := [example for example in examples if scorer.labels[corpus.entry(example).frame]]):
            continue
        occurrences: list[Occurrence] = [example.occurrence for example in examples]
        entries = [corpus.entry(example) for example in examples]
        found = scorer.evidence(occurrences, model.head.units(embed(occurrences)), [[entry.word] for entry in entries])
        for entry, evidence in zip(entries, found, strict=True):
            label = scorer.labels[entry.frame][0]
            choices["open"].append((evidence.labels[scorer.possible], int(scorer.possible[:label].sum())))
            choices["lexicon"].append((evidence.senses, list(evidence.listed).index(entry.frame)))
    for name, some in choices.items():
        model.weights[name] = calibration.fit(model.weights[name], [one[0] for one in some], [one[1] for one in some])


def _shown(lessons: list[Lesson], recipe: Recipe) -> list[Lesson]:
    """The lessons that the senses' centroids are made of. The thesis's methods take all."""
    if not recipe.exemplars:
        return lessons
    return [
        lesson
        for part, size in EXAMPLES_OF_A_SENSE.items()
        for lesson in curriculum.few([one for one in lessons if one.part == part], size, lambda one: one[1:4])
    ]


def _senses(
    corpora: list[Corpus], lessons: list[Lesson], shown: list[Lesson], apart: bool
) -> tuple[list[Sense], geometry.Indices]:
    """The senses, and the one that each shown lesson belongs to. With `apart`, each is a sense of its own."""

    def sense(lesson: Lesson) -> tuple[int, str, str, str]:
        return lesson.label, corpora[lesson.corpus].inventory.language, lesson.word[0], lesson.word[1] or ""

    frequencies = dict.fromkeys(map(sense, lessons), 0)
    for lesson in lessons:
        frequencies[sense(lesson)] += lesson.part == TRAIN
    keys = [(sense(lesson), number * apart) for number, lesson in enumerate(shown)]
    rows = {key: row for row, key in enumerate(sorted(set(keys)))}
    senses = [Sense(*key[:3], key[3] or None, 1 if apart else frequencies[key]) for key, _ in rows]
    return senses, np.array([rows[key] for key in keys], int)
