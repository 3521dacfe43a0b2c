"""The unsupervised baseline of Wachowiak and Gromann (2022), §5.2: clusters of verb, preposition and noun."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from framelex.embeddings import Matrix
from framelex.errors import FramelexError, ModelError

PARSER = "en_core_web_md"
GRID = list(product(("averaged", "summed"), (8, 16), ("nearest_neighbors", "rbf"), ("kmeans", "discretize")))
_NOUNS = ("NOUN", "PROPN")


class Triple(NamedTuple):
    sentence: int
    words: tuple[str, str, str]
    vectors: Matrix
    """Of those of its words that have one."""


def load_parser(name: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise ModelError("The baseline needs a parser. Run: pip install spacy") from error
    try:
        parser = spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise ModelError(f"spaCy has no pipeline {name}. Run: python -m spacy download {PARSER}") from error
    if not parser.vocab.vectors.size or "parser" not in parser.pipe_names:
        raise ModelError(f"The pipeline {name} lacks word vectors or a parser. {PARSER} has both.")
    return parser


def triples(parsed: Sequence[Any]) -> Iterator[Triple]:
    """In spaCy's English trees a preposition heads its noun, and in Universal Dependencies it hangs below it."""
    for number, sentence in enumerate(parsed):
        for word in sentence:
            if word.dep_ == "pobj":
                verb, preposition, noun = word.head.head, word.head, word
            elif word.dep_ == "case":
                verb, preposition, noun = word.head.head, word, word.head
            else:
                continue
            found = (verb, preposition, noun)
            vectors = [one.vector for one in found if one.has_vector]
            if verb.pos_ == "VERB" and preposition.pos_ == "ADP" and noun.pos_ in _NOUNS and vectors:
                yield Triple(number, (verb.text, preposition.text, noun.text), np.array(vectors))


def cluster(found: Sequence[Triple], labels: Sequence[str], setting: tuple[str, int, str, str], seed: int) -> list[str]:
    """Each triple's guess: the commonest of the `labels` in its cluster."""
    from sklearn.cluster import SpectralClustering

    combination, size, affinity, assignment = setting
    if len(found) <= size:
        raise FramelexError(f"{len(found)} triples of verb, preposition and noun are too few for {size} clusters.")
    vectors = np.array([one.vectors.sum(0) if combination == "summed" else one.vectors.mean(0) for one in found], float)
    # With scikit-learn's fixed width, every affinity between these vectors would round to 0.
    gamma = 1 / (2 * vectors.var(axis=0).sum() or 1)
    method = SpectralClustering(size, affinity=affinity, gamma=gamma, assign_labels=assignment, random_state=seed)
    with warnings.catch_warnings():
        # A graph that falls apart is one of the grid's outcomes.
        warnings.simplefilter("ignore")
        clusters = method.fit_predict(vectors).tolist()
    votes: dict[int, Counter[str]] = {}
    for number, label in zip(clusters, labels, strict=True):
        votes.setdefault(number, Counter())[label] += 1
    return [votes[number].most_common(1)[0][0] for number in clusters]
