"""The page of an evaluation of image schemas."""

from typing import TYPE_CHECKING

from framelex.cypher import Rows
from framelex.reports import page, plots
from framelex.reports.plots import Point, Scatter

if TYPE_CHECKING:
    from framelex.jobs.schemas.evaluation import Evaluation


def html(evaluation: Evaluation) -> str:
    cells = {(row["schema"], row["takenFor"]): row for row in evaluation.by["confusion"]}
    curve, bands = _curve(evaluation.by["curve"]) if evaluation.by["curve"] else (None, {})
    return page.render("schemas.html", evaluation=evaluation, cells=cells, curve=curve, bands=bands)


def _curve(rows: Rows) -> tuple[Scatter, dict[str, list[tuple[float, float]]]]:
    """The points, and for each colour the outline of its confidence band."""
    left, top, right, bottom = Scatter._field_defaults["box"]
    ends = [[min(1, max(0, row["weightedF1"] + sign * (row["interval"] or 0))) for sign in (1, -1)] for row in rows]
    across, x = plots.scale([0, *(row["sentences"] for row in rows)], left, right, "sentences to learn from")
    up, y = plots.scale([end for pair in ends for end in pair], bottom, top, "weighted F1")
    points: list[Point] = []
    bands: dict[str, list[tuple[float, float]]] = {}
    for row, (high, low) in zip(rows, ends, strict=True):
        colour, at = "same" if row["method"] == "frozen" else "modified", across(row["sentences"])
        description = f"{row['method']}, {row['sentences']:,} sentences: {row['weightedF1']:.3f}"
        points.append(Point(at, up(row["weightedF1"]), 4, colour, row["method"], description))
        bands[colour] = [(at, up(low)), *bands.get(colour, []), (at, up(high))]
    return Scatter(points, x, y), bands
