"""Encoding beside plain transformers loops, on real sentences of four languages: `python -m benchmarks.encoding DATA`.

A second argument names another encoder. The sides take turns, language by language, and loading is left out. All of
them use the GPU if there is one, and then get more sentences.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
import transformers

import framelex
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache
from framelex.embeddings.checkpoint import resolve
from framelex.embeddings.encoder import best_device
from framelex.records import Annotation, Sentence, Span

CORPORA = {"en": "ted/doc_ted_en.xml", "de": "any-language-frames/de", "fr": "asfalda", "lv": "latvian"}
DEVICE, _ = best_device()
SENTENCES, BATCH = 128 if DEVICE.type == "cpu" else 8192, 32

Corpus = dict[str, list[tuple[Span, ...]]]
"""The targets of each sentence."""


def read(path: Path, language: str) -> Corpus:
    """The first annotated sentences, in the corpus's order."""
    texts: dict[int, str] = {}
    targets: Corpus = {}
    for record in framelex.read(path, name=language, language=language).records():
        if isinstance(record, Sentence):
            texts[record.key] = record.text
        elif isinstance(record, Annotation) and record.spans:
            targets.setdefault(texts[record.sentence], []).append(tuple(record.spans))
    return {text: targets[text] for text in [text for text in texts.values() if text in targets][:SENTENCES]}


def loop(tokenizer: Any, model: Any, layer: int, by_length: bool, corpus: Corpus) -> Matrix:
    """fp32, in batches of 32 sentences. A sentence is encoded once for all of its targets."""
    texts = sorted(corpus, key=lambda text: len(tokenizer.tokenize(text))) if by_length else list(corpus)
    vectors: dict[str, list[Matrix]] = {text: [] for text in corpus}
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        inputs = tokenizer(batch, padding=True, truncation=True, return_tensors="pt", return_offsets_mapping=True)
        offsets = inputs.pop("offset_mapping").tolist()
        with torch.inference_mode():
            states = model(**inputs.to(DEVICE), output_hidden_states=True).hidden_states[layer].cpu()
        for text, places, rows in zip(batch, offsets, states, strict=True):
            for spans in corpus[text]:
                inside = [at for at, (start, end) in enumerate(places) if any(start < b and a < end for a, b in spans)]
                vectors[text].append(rows[inside].mean(dim=0).numpy())
    return np.array([vector for some in vectors.values() for vector in some])


def with_framelex(cache: VectorCache, corpus: Corpus) -> Matrix:
    """Into an empty cache and out of it again, as `align` does."""
    with TemporaryDirectory() as folder:
        cache.path = Path(folder, "vectors.sqlite")
        return cache.vectors([Occurrence(text, spans) for text, targets in corpus.items() for spans in targets])


def main(data: str, encoder: str | None = None) -> None:
    checkpoint = resolve(encoder, None, None)
    cache = VectorCache(checkpoint)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.model)
    load = partial(transformers.AutoModel.from_pretrained, checkpoint.model, dtype=torch.float32)
    sides: dict[str, Callable[[Corpus], Matrix]] = {
        "plain loop": partial(loop, tokenizer, load().to(DEVICE), checkpoint.layer, False),
        "sorted loop that stops at the layer": partial(
            loop, tokenizer, load(num_hidden_layers=checkpoint.layer).to(DEVICE), checkpoint.layer, True
        ),
        "framelex": partial(with_framelex, cache),
    }
    for side in sides.values():
        side({"A first sentence loads the model.": [((2, 7),)]})

    print(f"{checkpoint}, {DEVICE}, {torch.get_num_threads()} threads")
    print(
        f"| language | sentences | targets | {' | '.join(f'{name}, s (CPU)' for name in sides)} | mean cosine | least |"
    )
    wall, cpu, sentences = Counter[str](), Counter[str](), 0
    for language, path in CORPORA.items():
        corpus = read(Path(data, path), language)
        cells, vectors = [], {}
        for name, side in sides.items():
            before = time.perf_counter_ns(), time.process_time_ns()
            vectors[name] = geometry.unit(side(corpus).astype(np.float32))
            spent = time.perf_counter_ns() - before[0], time.process_time_ns() - before[1]
            wall[name] += spent[0]
            cpu[name] += spent[1]
            cells.append(f"{spent[0] / 1e9:.2f} ({spent[1] / 1e9:.2f})")
        cosines = (vectors["plain loop"] * vectors["framelex"]).sum(axis=1)
        sentences += len(corpus)
        counts = f"{language} | {len(corpus)} | {len(cosines)}"
        print(f"| {counts} | {' | '.join(cells)} | {cosines.mean():.5f} | {cosines.min():.5f} |", flush=True)
    print(f"framelex encodes {sentences / wall['framelex'] * 1e9:.0f} sentences a second.")
    for name in list(sides)[:-1]:
        ratios = wall[name] / wall["framelex"], cpu[name] / cpu["framelex"]
        print(f"It is {ratios[0]:.1f} times as fast as the {name} ({ratios[1]:.1f} by CPU time).")


if __name__ == "__main__":
    main(*sys.argv[1:])
