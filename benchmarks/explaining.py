"""Explain the same sentences with lime's own text explainer and with framelex's, and compare times and weights.

python -m benchmarks.explaining RESOURCE MODEL [SENTENCES]

The sentences lie evenly over the lengths of the resource's labelled ones, so that their sum stands for all of them.
"""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from lime.lime_text import LimeTextExplainer

import framelex
from framelex.embeddings import Matrix
from framelex.jobs.schemas import training
from framelex.models import explaining
from framelex.models.schemas.model import SchemaModel


def timed[T](work: Callable[[], T]) -> tuple[T, Matrix]:
    """With the seconds on the clock and on the CPU."""
    start = np.array([time.perf_counter(), time.process_time()])
    return work(), np.array([time.perf_counter(), time.process_time()]) - start


def words(text: str) -> list[str]:
    return [text[start:end] for start, end in explaining.words(text)]


def stock(model: SchemaModel, text: str) -> Matrix:
    """The same encoders in the same precision, given lime's variants as the one batch that it sends."""

    def probabilities(texts: list[str]) -> Matrix:
        views = []
        for place, encoder in enumerate(model.encoders):
            windows = {row: one for one in encoder.windows(model.sentences(place, texts)) for row in one.targets}
            batch = [one._replace(targets={row: one.targets[row]}) for row, one in sorted(windows.items())]
            with torch.inference_mode():
                views.append(encoder.pooled(batch).cpu().numpy())
        return np.column_stack(model.answers(views))

    explainer = LimeTextExplainer(split_expression=words, feature_selection="none", random_state=0)
    labels = range(len(model.classes))
    found = explainer.explain_instance(text, probabilities, labels, num_samples=explaining.SAMPLES).local_exp
    return np.array([[weight for _, weight in sorted(found[label])] for label in labels])


def megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(name: str, model_name: str, count: str = "10") -> None:
    with framelex.connect() as lexicon:
        every = sorted(
            (one.text for one in training.dataset(lexicon, [name], (), ()).main), key=lambda t: len(words(t))
        )
    texts = [every[int((step + 0.5) * len(every) / int(count))] for step in range(int(count))]
    model = training.load(model_name)
    classifier = framelex.SchemaClassifier(model)
    classifier.explain("This loads the encoders.")
    loaded = megabytes()
    # The peak of memory only rises, so the smaller goes first.
    ours = [timed(partial(classifier.explain, text)) for text in texts]
    own_peak = megabytes()
    print("| words | lime, s (CPU) | framelex, s (CPU) | times faster (CPU) | largest difference of a weight |")
    costs = []
    for text, (explanation, own) in zip(texts, ours, strict=True):
        weights, theirs = timed(partial(stock, model, text))
        costs.append((theirs, own))
        cells = [f"{pair[0]:.2f} ({pair[1]:.2f})" for pair in (theirs, own, theirs / own)]
        difference = np.abs(weights - explanation.weights).max()
        print(f"| {len(words(text))} | {' | '.join(cells)} | {difference:.4f} |", flush=True)
    total = np.divide(*np.sum(costs, axis=0))
    median = statistics.median(theirs[1] / own[1] for theirs, own in costs)
    print(
        f"All together: {total[0]:.1f} times faster ({total[1]:.1f} on the CPU). The median on the CPU: {median:.1f}."
    )
    print(f"Peak memory: {loaded:,.0f} MB loaded, {own_peak:,.0f} MB with framelex, {megabytes():,.0f} MB with lime.")


if __name__ == "__main__":
    main(*sys.argv[1:])
