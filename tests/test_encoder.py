import random
import socket
import sqlite3
import threading
import time
from contextlib import closing

import huggingface_hub
import numpy as np
import pytest
import safetensors.torch
import torch
from hypothesis import given
from hypothesis import strategies as st

from framelex.embeddings import Occurrence, encoder, geometry, packed
from framelex.embeddings.cache import VectorCache, content_key
from framelex.embeddings.checkpoint import SMALL_MODEL, resolve
from framelex.embeddings.encoder import Encoder
from framelex.embeddings.overlap import overlapped
from framelex.errors import FramelexError, ModelError
from tests.frames.corpus import ENGLISH
from tests.reference import plain_vector, tiny_model, tiny_tokenizer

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


def test_a_vector_does_not_depend_on_its_batch_or_its_chunk(loaded, monkeypatch):
    monkeypatch.setattr(encoder, "FIRST_CHUNK", 1)
    many = OCCURRENCES + [Occurrence("Er " + "sehr " * n + "lacht.", ((0, 2),)) for n in range(8)] + OCCURRENCES

    for occurrence, vector in zip(many, loaded.vectors(many), strict=True):
        assert cosine(vector, loaded.vectors([occurrence])[0]) > 0.9995


@pytest.mark.parametrize("kind", ["bert", "camembert", "roberta", "xlm-roberta"])
def test_packed_sentences_have_the_states_that_transformers_gives_each_alone(kind):
    model = tiny_model(kind, 30)
    together = packed.Packed(model)

    @given(st.lists(st.lists(st.integers(0, 29), min_size=1, max_size=5), min_size=1, max_size=6), st.data())
    def check(sentences, data):
        wanted = data.draw(st.lists(st.integers(0, sum(map(len, sentences)) - 1), min_size=1))
        with torch.inference_mode():
            alone = torch.cat([model(torch.tensor([tokens])).last_hidden_state[0] for tokens in sentences])
            torch.testing.assert_close(together.states(sentences, wanted), alone[wanted], atol=1e-4, rtol=0)

    assert packed.suits(model)
    check()


@pytest.mark.parametrize("kind", ["bert", "modernbert"])
def test_a_changed_encoder_gives_the_vectors_that_its_saved_copy_gives(kind, tmp_path):
    tiny_model(kind, 30).save_pretrained(tmp_path / "before")
    tiny_tokenizer().save_pretrained(tmp_path / "before")
    changed = Encoder(resolve(str(tmp_path / "before"), 2, None))
    attention, before = changed.model.config._attn_implementation, changed.vectors(OCCURRENCES)

    for parameter in changed.unfreeze(0):
        parameter.data *= 2 if parameter.dim() > 1 else 1
    changed.freeze()
    changed.model.set_attn_implementation(attention)
    changed.save(tmp_path / "after")

    assert (changed.vectors(OCCURRENCES) != before).any()
    assert (
        changed.vectors(OCCURRENCES) == Encoder(resolve(str(tmp_path / "after"), 2, None)).vectors(OCCURRENCES)
    ).all()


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


def test_changed_bytes_in_the_cache_never_give_a_wrong_vector(cache, caplog):
    first = cache.vectors(OCCURRENCES)
    whole, lots = cache.path.read_bytes(), random.Random(0)
    used = [at for at, byte in enumerate(whole) if byte]
    start = whole.index(first[0].tobytes())
    within_vectors = {at + step for vector in first for at in [whole.index(vector.tobytes())] for step in range(768)}

    for at in [start, *lots.sample(sorted(set(used) - within_vectors), 40)]:
        cache.path.write_bytes(whole[:at] + bytes([whole[at] ^ lots.randint(1, 255)]) + whole[at + 1 :])
        np.testing.assert_allclose(cache.vectors(OCCURRENCES), first, atol=0.05 if at != start else 0)
    assert "damaged" in caplog.text


def test_a_cache_without_checksums_is_read_and_added_to(cache):
    cache.path.parent.mkdir()
    with closing(sqlite3.connect(cache.path)) as file, file:
        file.execute("CREATE TABLE vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
        file.execute("INSERT INTO vectors VALUES (?, ?)", (content_key(OCCURRENCES[0]), np.ones(384, "<f2").tobytes()))

    assert (cache.vectors(OCCURRENCES)[0] == 1).all()
    assert cache.encoded == 3


def test_a_cache_that_cannot_be_opened_is_named_and_kept(cache):
    cache.path.mkdir(parents=True)

    with pytest.raises(FramelexError, match="the vector cache cannot be used"):
        cache.vectors(OCCURRENCES)


def test_overlapped_work_runs_while_the_next_item_is_made_and_stops_at_a_failure():
    asked, seen = threading.Event(), []

    def items():
        yield 1
        asked.set()
        yield from (0, 2)

    def work(item):
        seen.append((item, asked.wait(10)))
        return 6 // item

    results = overlapped(work, items())

    assert next(results) == 6
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert seen == [(1, True), (0, True)]


@pytest.fixture
def no_network(monkeypatch):
    """Gives the hosts that were looked up."""
    Encoder(resolve(ENGLISH, 1, None))
    hosts = []

    def look_up(host, *_, **__):
        hosts.append(host)
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    huggingface_hub.close_session()
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    return hosts


def test_a_downloaded_model_needs_no_network(no_network):
    checkpoint = resolve(ENGLISH, 1, None)
    no_network.clear()

    assert Encoder(checkpoint).vectors(OCCURRENCES).shape == (4, 384)
    assert not no_network


def test_a_model_that_cannot_be_had_gets_one_line(no_network, tmp_path, caplog):
    for name, cause in (("owner/model", "has not been downloaded"), (str(tmp_path / "gone"), "no such folder")):
        with pytest.raises(ModelError, match=cause) as raised:
            resolve(name, None, None)
        assert "\n" not in str(raised.value)
    assert not caplog.text


def test_a_model_with_missing_or_damaged_files_is_refused(tmp_path):
    weights = tmp_path / "model.safetensors"

    def refusal():
        with pytest.raises(ModelError) as raised:
            Encoder(resolve(str(tmp_path), 2, None))
        return str(raised.value)

    tiny_model("bert", 30).save_pretrained(tmp_path)
    assert "the files of its tokenizer are missing" in refusal()
    tiny_tokenizer().save_pretrained(tmp_path)
    kept = safetensors.torch.load(weights.read_bytes())
    del kept["encoder.layer.1.output.dense.weight"]
    weights.write_bytes(safetensors.torch.save(kept))
    assert "its weights lack encoder.layer.1.output.dense.weight" in refusal()
    weights.write_bytes(weights.read_bytes()[:-100])
    assert "damaged" in refusal()
