"""Which frames are worth annotating: Sikos (2023), chapter 6. A regression predicts ΔF from clusterability."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from framelex.embeddings import Matrix, geometry, measures
from framelex.embeddings.geometry import Indices

PREDICTORS = {"monolingual": ["MWC", "MBC", "MCl"], "crosslingual": ["IWC", "IBC", "ICl", "XWC", "XBC", "XCl"]}
FITTED = Path(__file__).with_name("selection.json")
# A cluster of two examples has extreme ratios.
_LIMIT = 3


class Regression(NamedTuple):
    weights: list[float]
    """For the standardised predictors."""
    intercept: float
    unlinked: float
    """What a frame gains if the source language has nothing for it: all that training reaches."""

    def predict(self, predictors: Matrix, linked: np.ndarray) -> Matrix:
        gains: Matrix = np.where(linked, _standardised(predictors) @ self.weights + self.intercept, self.unlinked)
        return gains


def fitted(by: str, predictors: str) -> Regression:
    """The regression from English to Latvian, which scripts/fit_selection.py makes."""
    return Regression(**json.loads(FITTED.read_bytes())[by][predictors])


def fit(predictors: Matrix, linked: np.ndarray, before: Matrix, after: Matrix, counts: Indices) -> Regression:
    """Least squares, in which a ΔF counts by the root of the number of examples that it was measured on."""
    rows, weights = linked & (counts > 0), np.sqrt(counts)
    design = np.column_stack([_standardised(predictors), np.ones(len(predictors))])
    scale = np.sqrt(weights[rows])
    *slopes, intercept = np.linalg.lstsq(design[rows] * scale[:, None], (after - before)[rows] * scale)[0].round(4)
    return Regression(list(map(float, slopes)), float(intercept), round(float(np.average(after, weights=weights)), 4))


def clusterability(vectors: Matrix, groups: Sequence[Indices]) -> Matrix:
    """Each group's variance, its distance from the nearest other, and their ratio. NaN where it has too few rows."""
    found = np.full((len(groups), 3), np.nan)
    if len(present := [at for at, rows in enumerate(groups) if len(rows)]) > 1:
        centres = np.array([vectors[groups[at]].mean(axis=0) for at in present])
        for at, between in zip(present, measures.between_cluster_distances(centres), strict=True):
            within = measures.within_cluster_variance(vectors[groups[at]]) if len(groups[at]) > 1 else None
            found[at] = _row(measures.Clusterability(within, float(between)))
    return found


def across(one: Matrix, other: Matrix) -> Matrix:
    """XWC, XBC and XCl of a frame's examples in two languages."""
    return _row(measures.cross_clusterability(one, other)) if len(one) and len(other) else np.full(3, np.nan)


def fill(order: Sequence[int], wanted: Indices, frames: Indices, room: Indices, budget: int) -> dict[int, int]:
    """How many annotations each item gets, in this order, until the budget is spent. Each frame has so much room."""
    room, given = room.copy(), {}
    for item in order:
        if (count := int(min(wanted[item], room[frames[item]], budget))) > 0:
            given[int(item)] = count
            room[frames[item]] -= count
            budget -= count
    return given


def members(groups: Indices, size: int) -> list[Indices]:
    """The rows of each group."""
    order = np.argsort(groups, kind="stable")
    found: list[Indices] = [order[:0]] * size
    for group, rows in geometry.runs(groups[order]):
        found[group] = order[rows]
    return found


def _row(measured: measures.Clusterability) -> Matrix:
    return np.array([measured.within, measured.between, measured.ratio], float)


def _standardised(predictors: Matrix) -> Matrix:
    """Within one pair of languages, so that the weights hold for another pair and encoder. A gap gets the mean."""
    known = np.ma.masked_invalid(predictors)
    scores: Matrix = ((known - known.mean(axis=0)) / known.std(axis=0)).filled(0).clip(-_LIMIT, _LIMIT)
    return scores
