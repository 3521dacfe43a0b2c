"""Fit the weights that turn evidence into probabilities, and write them to framelex/embeddings/rankers.json.

    python scripts/fit_rankers.py A B [NAME=DICTIONARY ...]

The frames and FEs are fitted on A and B. The LUs are fitted on each named resource with its dictionary into A's
language. docs/results.md says which data the shipped weights come from.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

import framelex
from framelex.embeddings import Matrix, geometry, ranking
from framelex.embeddings.geometry import Indices
from framelex.embeddings.profile import Members
from framelex.jobs.evaluation import Exam, prepare
from framelex.jobs.proposals import Proposer

# A resource that borrows all its frames has no frame without a counterpart, so those are simulated at this rate.
WITHOUT_COUNTERPART = 0.15
SPLIT = 0.1
RIVALS = 60
PENALTY = 0.02
START = {"usage": 10.0, "lemma": 10.0, "fillers": 5.0}


class Case(NamedTuple):
    """The evidence for an item's candidates. The last of them is "none"."""

    evidence: dict[str, Matrix]
    right: Matrix
    stands_for: Matrix
    weight: float


def derive(exam: Exam, rows: Indices, *, examples: bool = True) -> Exam:
    """The exam of a resource that has only these frames, is centred on them, and has split some of them in two."""
    b, random = exam.proposer.b, np.random.default_rng(0)
    sources: list[int] = []
    lus: list[Indices] = []
    for row in rows:
        own = random.permutation(np.r_[b.lus.of(row)])
        parts = np.array_split(own, 2 if len(own) > 1 and random.random() < SPLIT else 1)
        sources += [row] * len(parts)
        lus += parts

    def cut[M: Members](members: M, groups: list[Indices]) -> M:
        chosen = np.concatenate(groups)
        values: dict[str, Any] = {name: np.asarray(column)[chosen] for name, column in vars(members).items()}
        counts = values["examples"] = values["examples"] * examples
        centre = counts @ values["centroids"] / max(counts.sum(), 1)
        values["centroids"] = ((values["centroids"] - centre) * (counts > 0)[:, None]).astype(np.float32)
        values["frames"] = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        return type(members)(**values)

    fes = cut(b.fes, [np.r_[b.fes.of(row)] for row in sources])
    profile = replace(b, frames=[b.frames[row] for row in sources], lus=cut(b.lus, lus), fes=fes)
    return exam._replace(proposer=Proposer(exam.proposer.a, exam.proposer.glosses, profile))


def variants(exam: Exam) -> Iterator[Exam]:
    """Other resources split frames, cover one domain or have no sentences, so the fit sees those cases too."""
    b = exam.proposer.b
    yield derive(exam, np.arange(len(b.frames)))
    yield derive(exam, np.arange(len(b.frames)), examples=False)
    for centre in np.random.default_rng(0).choice(np.flatnonzero(b.examples), 4, replace=False):
        yield derive(exam, np.argsort(-geometry.cosines(b.centroids[[centre]], b.centroids)[0])[:110])


def cases(
    problem: ranking.Problem, gold: Matrix, known: list[bool], weights: ranking.Weights, task: str
) -> Iterator[tuple[str, Case]]:
    choice = ranking.choose(problem, weights)
    evidence = {name: np.broadcast_to(values, gold.shape) for name, values in choice.evidence.items()}
    for row in np.flatnonzero(np.array(known) & problem.allowed.any(axis=1)):
        kind = "usage" if problem.exemplified[row] else "lexical"
        right = np.flatnonzero(gold[row])
        wrong = np.argsort(-choice.chances[row])
        wrong = wrong[gold[row, wrong] == 0]
        # The close rivals all count, and every tenth of the others stands for ten.
        rivals = np.concatenate([wrong[:RIVALS], wrong[RIVALS + row % 10 :: 10]])
        # A dictionary tells of LUs whose frame has no translation, so there is nothing to simulate.
        simulated = 0 if task == "lus" else WITHOUT_COUNTERPART
        for answers, weight in ((right, 1 - simulated), (right[:0], simulated)):
            columns = np.concatenate([answers, rivals])
            if weight and len(columns):
                values = {name: np.append(matrix[row, columns], 0) for name, matrix in evidence.items()}
                stands_for = np.append(np.where(np.arange(len(columns)) < len(answers) + RIVALS, 1.0, 10.0), 1)
                values["none"] = np.append(np.zeros(len(columns)), 1)
                yield kind, Case(values, np.append(np.isin(columns, answers), not len(answers)), stands_for, weight)


def fit(some: list[Case]) -> dict[str, float]:
    names = sorted({name for case in some for name in case.evidence})
    evidence = np.concatenate(
        [np.stack([case.evidence.get(name, 0 * case.right) for name in names], 1) for case in some]
    )
    right, weight = np.concatenate([case.right for case in some]), np.array([case.weight for case in some])
    stands_for = np.concatenate([case.stands_for for case in some])
    sizes = [len(case.right) for case in some]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        scores = evidence @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) * stands_for + 1e-200
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (np.repeat(weight / total, sizes) - right * np.repeat(weight / good, sizes))
        return weight @ np.log(total / good) + PENALTY * weights @ weights, slope @ evidence + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(value), 2) for name, value in zip(names, best, strict=True) if abs(value) > 0.005}


def fit_task(task: str, exams: list[Exam]) -> ranking.Weights:
    asked = [
        (question.problem, gold, [item in exam.answers[task] for item in question.items])
        for exam in exams
        for question, gold in exam.questions(task)
    ]
    weights: ranking.Weights = {"usage": START, "lexical": START}
    for _ in range(4):
        found = [case for problem, gold, known in asked for case in cases(problem, gold, known, weights, task)]
        weights = {
            kind: fit([case for its, case in found if its == kind]) for kind in sorted({its for its, _ in found})
        }
    return weights


def main(a: str, b: str, *dictionaries: str) -> None:
    fitted = json.loads(ranking.WEIGHTS_FILE.read_text())
    with framelex.connect() as lexicon:
        exam = prepare(lexicon, a, b)
        fitted |= {"frames": fit_task("frames", list(variants(exam))), "fes": fit_task("fes", [exam])}
        if dictionaries:
            fitted["lus"] = fit_task("lus", [prepare(lexicon, a, *given.split("=", 1)) for given in dictionaries])  # type: ignore[arg-type]
    ranking.WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
