import random
import sys

import numpy as np
import pytest

import framelex
from framelex.content import Content
from framelex.embeddings import word2vec
from framelex.jobs import corpora
from framelex.records import LU, Annotation, Frame, Resource, Sentence
from tests.build import resource, values, write


def test_the_two_corpora_join_multi_word_lus_and_names():
    frames = {"Surviving": {"lus": {"ride out.v": ["The ships [rode]{:} the storms [out]{:} near San Francisco."]}}}
    built = corpora.build(Content.of(resource("en", frames)), full_text_only=True)

    assert built.lus == [["the", "ship", "ride_out", "the", "storm", "near", "San_Francisco"]]
    assert built.frames == [["the", "ship", "frame Surviving", "the", "storm", "near", "San_Francisco"]]
    assert built.names == {"San_Francisco"}


def test_a_german_split_verb_is_joined_where_it_is_not_annotated():
    tokens = [
        [0, 5, "Chef", "NN"],
        [6, 12, "lehnen", "VVFIN"],
        [13, 17, "Ross", "NE"],
        [18, 23, "Perot", "NE"],
        [24, 26, "ab", "PTKVZ"],
    ]
    records = [
        Frame("Leadership", "Leadership"),
        LU("Leadership/Chef.n", "Chef.n", "Leadership", "Chef"),
        Sentence(1, "Chefs lehnen Ross Perot ab", extra={"tokens": tokens}),
        Annotation("Leadership/Chef.n", 1, [(0, 5)], "Chefs"),
    ]
    built = corpora.build(Content.of(Resource("de", "de", lambda: iter(records))), full_text_only=True)

    assert built.frames == [["frame Leadership", "ablehnen", "Ross_Perot"]]


def test_the_lu_centroid_check_ranks_a_frames_own_centroid():
    models = pytest.importorskip("gensim.models")
    frames, lus = models.KeyedVectors(2), models.KeyedVectors(2)
    frames.add_vectors(["A", "B"], [[1, 0], [1, 0.1]])
    lus.add_vectors(["a1", "a2", "b"], [[1, 1], [1, -1], [0, 1]])

    assert word2vec.lu_centroid_ranks(frames, lus, {"A": ["a1", "a2", "rare"], "B": ["b"], "C": ["b"]}).tolist() == [
        1,
        2,
    ]


def test_the_linear_map_finds_a_rotation():
    points, rotation = np.array([[1.0, 0], [0, 2], [3, 1]]), np.array([[0.0, 1], [-1, 0]])

    assert word2vec.linear_map(points, points @ rotation) == pytest.approx(rotation)


def invented(name, prefix, swapped=False):
    """A language in which each frame has its own context words. With `swapped`, F0 and F1 have each other's."""
    lots = random.Random(name)

    def sentence(topic):
        words = [f"{prefix}{'abcdefgh'[topic]}{lots.choice('klmnopqr')}" for _ in range(4)]
        return f"{words[0]} {words[1]} [{prefix}verb{'abcdefgh'[topic]}]{{:}} {words[2]} {words[3]}"

    topics = [1, 0, *range(2, 8)] if swapped else range(8)
    frames = {
        f"F{at}": {"lus": {f"{prefix}verb{at}.v": [sentence(topic) for _ in range(150)]}}
        for at, topic in enumerate(topics)
    }
    return resource(name, frames, "tlh")


def test_without_gensim_the_message_says_how_to_get_it(lexicon, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    for name in ("a", "b"):
        lexicon.add(invented(name, name))

    assert "scripts/install_gensim.py" in cli.error("align", "a", "b", "--method", "word2vec")


def test_frames_that_are_used_alike_score_higher(lexicon, cli, tmp_path):
    pytest.importorskip("gensim")
    lexicon.add(invented("one", "x"))
    lexicon.add(invented("two", "y", swapped=True))
    assert "Give a --dictionary" in cli.error("align", "one", "two", "--method", "word2vec")
    write(tmp_path, {"words.tsv": "".join(f"y{t}{w}\tx{t}{w}\n" for t in "abcdefgh" for w in "klmnopqr")})

    checks = cli.json("align", "one", "two", "--method", "word2vec", "--dictionary", tmp_path / "words.tsv")

    assert [check["recallAt1"] for check in checks] == [1, 1]
    scores = values(
        lexicon, "MATCH (f:Frame)-[link:ALIGNS_WITH]->() WHERE link.usage IS NULL RETURN link.word2vec ORDER BY f.name"
    )
    assert max(scores[:2]) < min(scores[2:])
    assert (
        len(framelex.align_word2vec(lexicon, "one", "two", dictionary=tmp_path / "words.tsv", tune=True).checks) == 12
    )
