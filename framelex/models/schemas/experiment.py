"""Cross-validation as in Wachowiak and Gromann (2022), §5.1."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from framelex.embeddings import Matrix
from framelex.errors import FramelexError, did_you_mean, nearest
from framelex.models.schemas import data
from framelex.models.schemas.building import Learner, plain_examples
from framelex.models.schemas.data import Example
from framelex.models.schemas.model import Answers, SchemaModel
from framelex.models.schemas.settings import EIGHT
from framelex.records import NO_SCHEMA
from framelex.spelling import schema_name

LEAST_SHARE = 0.05
"""A language with less of the sentences is only tested."""
PAIRS = 100
# The paper's data has these too. They are mostly spatial primitives, or have a handful of examples.
_LEFT_BY_THE_PAPER = {"BASIC", "COVERING", "LINK", "OBJECT", "SPLITTING", "SUBSTANCE", "SUPPORT"}


class Dataset(NamedTuple):
    main: list[Example]
    """In the languages that are learnt from."""
    zero_shot: list[Example]
    plain: list[Example]
    others: list[Example]
    """With none of the chosen schemas, but with another."""


class Trial(NamedTuple):
    """What one model has answered for sentences that it has not seen."""

    model: SchemaModel
    examples: list[Example]
    answers: Answers
    pairs: list[Example]
    pair_answers: Answers
    plain: Matrix
    """The probability of "no image schema" for plain sentences."""
    others: Matrix
    """And for those with another schema."""


def dataset(examples: list[Example], schemas: Sequence[str] = (), languages: Sequence[str] = ()) -> Dataset:
    """`schemas` may be ["all"]. Without any, the paper's data gives its eight, and every label of a user's own."""
    present = {schema for one in examples for schema in one.schemas} - {NO_SCHEMA}
    chosen = set(map(schema_name, schemas)) - {NO_SCHEMA}
    if "ALL" in chosen:
        chosen = present
    elif not chosen:
        chosen = present - _LEFT_BY_THE_PAPER if present >= set(EIGHT) else present
    _check("image schema", chosen, present)
    kept = data.restricted(examples, chosen)
    if not kept:
        raise FramelexError("A model needs examples of at least two image schemas.")
    sizes = Counter(one.language for one in kept)
    _check("language", set(languages), set(sizes))
    least = min(LEAST_SHARE * len(kept), max(sizes.values()))
    learnt = set(languages) or {language for language, size in sizes.items() if size >= least}
    return Dataset(
        [one for one in kept if one.language in learnt],
        [one for one in kept if one.language not in learnt],
        *rest(examples, chosen),
    )


def rest(examples: list[Example], schemas: set[str]) -> tuple[list[Example], list[Example]]:
    """The plain sentences, the user's and framelex's, and the sentences that have only other schemas."""
    labelled = {one.text for one in examples}
    return (
        data.plain(examples) + [one for one in plain_examples() if one.text not in labelled],
        [one for one in examples if (schemas | {NO_SCHEMA}).isdisjoint(one.schemas)],
    )


def parts(found: Dataset, by_metaphor: bool, seed: int) -> list[tuple[Dataset, Dataset]]:
    """The training part and the test part of each split."""
    return [
        (Dataset(train, [], plain[0], []), Dataset(test, found.zero_shot, plain[1], found.others))
        for (train, test), plain in zip(
            data.splits(found.main, by_metaphor, seed), data.splits(found.plain, False, seed), strict=True
        )
    ]


def trial(learner: Learner, train: Dataset, test: Dataset) -> Trial:
    examples, pairs = test.main + test.zero_shot, joined(test.main)
    model, both = learner.trial(train.main, train.plain, [one.text for one in examples + pairs])
    answers, pair_answers = (
        Answers(both.schemas[rows], both.plain[rows]) for rows in (slice(len(examples)), slice(len(examples), None))
    )
    plain, others = (learner.plainness(model, [one.text for one in some]) for some in (test.plain, test.others))
    return Trial(model, examples, answers, pairs, pair_answers, plain, others)


def of_model(model: SchemaModel, test: Dataset) -> Trial:
    """The same for a model that is kept, on those of the sentences that it has not seen."""

    def unseen(some: list[Example]) -> list[Example]:
        return [one for one, seen in zip(some, model.has_seen([one.text for one in some]), strict=True) if not seen]

    def answers(some: list[Example]) -> Answers:
        return model.classify([one.text for one in some])

    if not (examples := unseen(test.main + test.zero_shot)):
        raise FramelexError(
            "No sentence with one of the model's schemas is new to it. Leave out --model to cross-validate."
        )
    pairs = joined([one for one in examples if one.language in model.about["languages"]])
    plain, others = (answers(unseen(some)).plain for some in (test.plain, test.others))
    return Trial(model, examples, answers(examples), pairs, answers(pairs), plain, others)


def joined(examples: list[Example]) -> list[Example]:
    """Two sentences of one language and different schemas as one text: a stand-in for gold with several schemas."""
    shuffled = random.Random(0).sample(examples, len(examples))
    return [
        Example(one.language, f"{one.text} {other.text}", one.labels + other.labels)
        for one, other in pairwise(shuffled)
        if one.language == other.language and set(one.schemas).isdisjoint(other.schemas)
    ][:PAIRS]


def outcomes(examples: list[Example], answers: Answers, schemas: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The gold schema and the model's, by name. Of several gold schemas, the model's own counts."""
    guessed = [schemas[at] for at in answers.schemas.argmax(axis=1)]
    gold = [guess if guess in one.schemas else one.schemas[0] for one, guess in zip(examples, guessed, strict=True)]
    return np.array(gold), np.array(guessed)


def _check(what: str, wanted: set[str], present: set[str]) -> None:
    for name in sorted(wanted - present):
        advice = did_you_mean(nearest(name, present), f"There are {', '.join(sorted(present))}.")
        raise FramelexError(f'No labelled sentence has the {what} "{name}".{advice}')
