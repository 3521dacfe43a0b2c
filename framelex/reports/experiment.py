"""The page of a selection experiment."""

import zlib
from typing import TYPE_CHECKING

from framelex.cypher import Row, Rows
from framelex.reports import page
from framelex.reports.plots import Axis, Point, Scatter, scale

if TYPE_CHECKING:
    from framelex.jobs.frames.selection import Experiment

WAYS = {
    "crosslingual": "same",
    "monolingual": "modified",
    "weighted": "merged",
    "random": "unaligned",
    "target only": "split",
}
"""Each way to select, with the class that colours it."""
_LEFT, _TOP, _RIGHT, _BOTTOM = Scatter._field_defaults["box"]


def html(experiment: Experiment) -> str:
    curves, lines = _curves(experiment.curves)
    plots = {"curves": curves, "kinds": _kinds(experiment.gains, experiment.kinds)}
    plots |= {kind: _predicted(experiment.gains, kind) for kind in ("monolingual", "crosslingual")}
    return page.render("experiment.html", experiment=experiment, plots=plots, lines=lines, ways=WAYS)


def _curves(curves: Rows) -> tuple[Scatter, dict[str, list[Point]]]:
    rows = [row for row in curves if row["selection"] in WAYS]
    start = next(row for row in curves if row["selection"] == "source only")
    across, x = scale([0, *(row["annotations"] for row in rows)], _LEFT, _RIGHT, "annotations of the target")
    up, y = scale([row["accuracy"] for row in (start, *rows)], _BOTTOM, _TOP, "accuracy without a lexicon")
    lines = {}
    for way, colour in WAYS.items():
        own = [start] * (way != "target only") + [row for row in rows if row["selection"] == way]
        lines[colour] = [
            Point(
                across(row["annotations"]),
                up(row["accuracy"]),
                4,
                colour,
                way,
                f"{row['selection']}: {row['accuracy']:.3f}",
            )
            for row in own
        ]
    return Scatter([point for points in lines.values() for point in points], x, y), lines


def _point(row: Row, x: float, y: float) -> Point:
    name = f"{row['lu']} ({row['frame']})" if "lu" in row else row["frame"]
    description = f"{name}: ΔF {row['gain']:.2f} on {row['targets']} targets"
    return Point(x, y, 2.5 + min(row["targets"], 100) ** 0.5 / 2.5, row["kind"], name, description)


def _kinds(gains: Rows, kinds: Rows) -> Scatter:
    width = (_RIGHT - _LEFT) / len(kinds)
    middles = {row["kind"]: _LEFT + (at + 0.5) * width for at, row in enumerate(kinds)}
    up, y = scale([row["gain"] for row in gains], _BOTTOM, _TOP, "ΔF: what the target's annotations add")
    points = [
        _point(row, middles[row["kind"]] + (zlib.crc32(str(row).encode()) % 101 - 50) * width / 180, up(row["gain"]))
        for row in gains
    ]
    ticks = [(middles[row["kind"]], f"{row['kind']} (mean {row['gain']:.2f})") for row in kinds]
    return Scatter(points, Axis("kind of link", ticks), y)


def _predicted(gains: Rows, kind: str) -> Scatter:
    rows = [row for row in gains if row["kind"] != "unaligned"] or gains
    across, x = scale([row[kind] for row in rows], _LEFT, _RIGHT, f"ΔF as the {kind} predictors expect it")
    up, y = scale([row["gain"] for row in rows], _BOTTOM, _TOP, "ΔF as measured")
    return Scatter([_point(row, across(row[kind]), up(row["gain"])) for row in rows], x, y)
