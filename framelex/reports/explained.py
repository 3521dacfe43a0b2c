"""Explanations: coloured for a terminal, as rows, or as a page."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

from framelex.cypher import Rows
from framelex.records import words
from framelex.reports import tables

if TYPE_CHECKING:
    from framelex.jobs.schemas.classifying import Survey
    from framelex.models.explaining import Explanation

COLUMNS = ["text", "target", "class", "probability", "fit", "word", "weight"]
FAINT = 0.01
"""A word with less weight than this is not named or coloured."""
_NAMED = 5


class Stretch(NamedTuple):
    text: str
    weight: float = 0
    is_target: bool = False


def ranked(explanation: Explanation) -> list[int]:
    """The classes, the model's answer first."""
    return sorted(
        range(len(explanation.classes)), key=lambda at: (at != explanation.best, -explanation.probabilities[at])
    )


def stretches(explanation: Explanation, number: int) -> list[Stretch]:
    weighed = zip(explanation.words.values(), explanation.weights[number].tolist(), strict=True)
    marks = [(span, weight, False) for spans, weight in weighed for span in spans]
    found, done = [], 0
    for (start, end), weight, is_target in sorted(marks + [(span, 0, True) for span in explanation.target]):
        found += [Stretch(explanation.text[done:start]), Stretch(explanation.text[start:end], weight, is_target)]
        done = end
    return [*found, Stretch(explanation.text[done:])]


def heaviest(explanation: Explanation, number: int, sign: int) -> list[tuple[str, float]]:
    """The words for a class, or with a sign of -1 against it."""
    weighed = zip(explanation.words, explanation.weights[number].tolist(), strict=True)
    return sorted((pair for pair in weighed if sign * pair[1] >= FAINT), key=lambda pair: -abs(pair[1]))[:_NAMED]


def rows(explanations: Sequence[Explanation]) -> Rows:
    values = (
        (
            one.text,
            words(one.text, one.target) or None,
            one.classes[at],
            float(one.probabilities[at]),
            one.fits[at],
            *pair,
        )
        for one in explanations
        for at in ranked(one)
        for pair in zip(one.words, one.weights[at].tolist(), strict=True)
    )
    return Rows(COLUMNS, [dict(zip(COLUMNS, row, strict=True)) for row in values])


def lines(explanation: Explanation, width: int | None, classes: int | None = None) -> Iterator[str]:
    """The sentence, in the colours of the answer, and a row for each class."""
    yield "".join(map(_coloured, stretches(explanation, explanation.best)))
    table = [
        {"class": explanation.classes[at], "probability": float(explanation.probabilities[at])}
        | {
            side: ", ".join(f"{word} {weight:+.2f}" for word, weight in heaviest(explanation, at, sign))
            for side, sign in (("for", 1), ("against", -1))
        }
        for at in ranked(explanation)[:classes]
    ]
    yield from tables.table(Rows(list(table[0]), table), width)
    if note := remark(explanation):
        yield note
    yield ""


def remark(explanation: Explanation) -> str | None:
    if explanation.target and not (abs(explanation.weights) >= FAINT).any():
        return "No other word changes the answer: the target decides it."
    return None


def survey_lines(survey: Survey, width: int | None) -> Iterator[str]:
    yield from tables.table(side_by_side(survey), width)
    yield from ("", "Telling examples:", "")
    for _, explanation in survey.picks:
        yield from lines(explanation, width, 1)


def side_by_side(survey: Survey) -> Rows:
    """A row for each language and class, with its top words by either aggregation."""
    found: dict[tuple[str, str], dict[str, list[str]]] = {}
    for row in survey.words:
        own = found.setdefault((row["language"], row["schema"]), {"mean": [], "homogeneity": []})
        own[row["aggregation"]].append(row["word"])
    table = [{"language": language, "schema": schema, **own} for (language, schema), own in found.items()]
    return Rows(["language", "schema", "mean", "homogeneity"], table)


def survey_rows(survey: Survey) -> Rows:
    picks = [
        {"language": language, "schema": one.classes[one.best], "text": one.text} for language, one in survey.picks
    ]
    return tables.stacked({"words": survey.words, "picks": picks}, "table")


def html(title: str, explanations: Sequence[Explanation], survey: Survey | None = None) -> str:
    from framelex.reports import page

    helpers = {"ranked": ranked, "stretches": stretches, "heaviest": heaviest, "remark": remark, "faint": FAINT}
    return page.render("explained.html", title=title, explanations=explanations, survey=survey, **helpers)


def _coloured(stretch: Stretch) -> str:
    text = tables.harmless(stretch.text.replace("\n", " "))
    if stretch.is_target:
        return click.style(f"[{text}]", bold=True)
    if abs(stretch.weight) < FAINT:
        return text
    return click.style(text, "blue" if stretch.weight > 0 else "red", bold=abs(stretch.weight) >= 0.1)
