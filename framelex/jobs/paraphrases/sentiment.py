"""How good or bad some words are, by natural language inference: does "This is good." follow from them?"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

from framelex import folders, progress

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
LANGUAGES = frozenset(["ar", "bg", "de", "el", "en", "es", "fr", "hi", "ru", "sw", "th", "tr", "ur", "vi", "zh"])
"""Those of XNLI, which the model has learnt inference in."""
HYPOTHESES = ("This is good.", "This is bad.")
MAX_TOKENS = 96
BATCH = 16


class Scorer:
    """Scores are kept in a file, so that words seen before need no model. It is safe to delete."""

    def __init__(self) -> None:
        self._scores: dict[str, float] = {}
        version = hashlib.sha256(repr((REVISION, HYPOTHESES, MAX_TOKENS)).encode()).hexdigest()[:16]
        self._path = folders.cache() / "polarity" / f"{version}.sqlite"

    def scores(self, texts: Iterable[str]) -> list[float]:
        """From -1, bad, to 1, good. Near 0, neither follows from the words."""
        texts = list(texts)
        if missing := set(texts) - self._scores.keys():
            with suppress(OSError, sqlite3.Error), self._file() as file:
                for text in missing:
                    self._scores.update(file.execute("SELECT text, score FROM scores WHERE text = ?", [text]))
        if missing := missing - self._scores.keys():
            new = dict(_infer(sorted(missing, key=lambda text: (len(text), text))))
            self._scores |= new
            with suppress(OSError, sqlite3.Error), self._file() as file:
                file.executemany("INSERT OR IGNORE INTO scores VALUES (?, ?)", new.items())
        return [self._scores[text] for text in texts]

    @contextmanager
    def _file(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as file, file:
            file.execute("CREATE TABLE IF NOT EXISTS scores (text TEXT PRIMARY KEY, score REAL NOT NULL)")
            yield file


def _infer(texts: list[str]) -> Iterator[tuple[str, float]]:
    """Half of how much more "good" follows than is contradicted, less half of the same for "bad"."""
    tokenizer, model = _model()
    import torch

    labels = model.config.label2id
    with progress.bar("Judging polarity", len(texts), " phrases") as bar:
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            pairs = [(text, hypothesis) for text in batch for hypothesis in HYPOTHESES]
            inputs = tokenizer(pairs, padding=True, truncation="only_first", max_length=MAX_TOKENS, return_tensors="pt")
            with torch.inference_mode():
                chances = model(**inputs.to(model.device)).logits.float().softmax(dim=1)
            support = chances[:, labels["entailment"]] - chances[:, labels["contradiction"]]
            yield from zip(batch, ((support[::2] - support[1::2]) / 2).tolist(), strict=True)
            bar.update(len(batch))


@cache
def _model() -> tuple[Any, Any]:
    progress.note(f"Loading {MODEL}")
    import transformers

    from framelex.embeddings import pretrained
    from framelex.embeddings.encoder import best_device

    return pretrained.load(transformers.AutoModelForSequenceClassification, MODEL, REVISION, *best_device())
