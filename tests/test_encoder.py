import numpy as np
import pytest

from framelex.embeddings import Occurrence, geometry
from framelex.embeddings.cache import VectorCache
from framelex.embeddings.checkpoint import SMALL_MODEL, resolve
from tests.reference import plain_vector

OCCURRENCES = [
    Occurrence("Sie kauft am Samstag ein.", ((4, 9), (21, 24))),
    Occurrence("Sie kauft am Samstag ein.", ((13, 20),)),
    Occurrence("🙂 他买了一辆车", ((6, 8),)),
    Occurrence("Go.", ((0, 2),)),
]


@pytest.fixture(scope="module")
def loaded():
    return VectorCache(resolve(SMALL_MODEL, None, None)).encoder


@pytest.fixture
def cache(loaded, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMELEX_CACHE", str(tmp_path))
    cache = VectorCache(resolve(SMALL_MODEL, None, None))
    cache.encoder = loaded
    return cache


def cosine(one, other):
    return float(geometry.unit(one.astype(np.float32)) @ geometry.unit(other.astype(np.float32)))


def test_batched_vectors_are_those_of_a_plain_loop(cache):
    for occurrence, vector in zip(OCCURRENCES, cache.vectors(OCCURRENCES), strict=True):
        assert cosine(vector, plain_vector(*occurrence)) > 0.998


def test_a_target_beyond_the_models_length_is_encoded_in_its_context(cache):
    filler = "It rained all day. " * 200
    far = Occurrence(filler + "She bought a car.", ((len(filler) + 4, len(filler) + 10),))
    (vector,) = cache.vectors([far])

    assert cosine(vector, plain_vector("She bought a car.", [(4, 10)])) > cosine(
        vector, plain_vector("It rained.", [(3, 9)])
    )


def test_a_target_without_subwords_still_has_a_vector(cache):
    vectors = cache.vectors([Occurrence("a   b", ((2, 3),)), Occurrence(" ", ((0, 1),))])

    assert np.isfinite(vectors).all()
    assert vectors.any(axis=1).all()


def test_only_what_the_cache_lacks_is_encoded(cache):
    first = cache.vectors(OCCURRENCES[:3])
    again = cache.vectors(OCCURRENCES + OCCURRENCES)

    assert cache.encoded == 4
    assert (again[4:7] == first).all()


def test_a_damaged_cache_is_made_anew(cache):
    first = cache.vectors(OCCURRENCES)
    cache.path.write_bytes(b"not a database" * 5000)

    assert (cache.vectors(OCCURRENCES) == first).all()
