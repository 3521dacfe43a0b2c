import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import framelex
from framelex.errors import EncoderChangeError
from framelex.jobs.sampling import shares
from tests.build import add_demo, resource, values
from tests.reference import plain_vector

SCORES = (
    "MATCH (a:Frame {resource: 'de'})-[e:ALIGNS_WITH|SIMILAR_TO]->(b) RETURN a.key, b.key, type(e), e.usage, e.score"
)


def scores(lexicon):
    return sorted(values(lexicon, SCORES))


def test_usage_is_the_cosine_of_standardised_centroids(aligned):
    def centroid(name):
        examples = values(
            aligned,
            "MATCH (f:Frame {resource: $name})<-[:EVOKES]-()<-[:OF]-(a)-[:IN]->(s) "
            "RETURN f.name, s.text, a.starts, a.ends",
            name=name,
        )
        vectors = np.array([plain_vector(text, list(zip(*bounds, strict=True))) for _, text, *bounds in examples])
        vectors = (vectors - vectors.mean(0)) / vectors.std(0)
        own = vectors[[frame == "Taking" for frame, *_ in examples]]
        return own.mean(0) / np.linalg.norm(own.mean(0)), len(own)

    (german, german_examples), (english, english_examples) = centroid("de"), centroid("en")
    (link,) = aligned.frame("de:Taking").alignments()

    assert link.other.key == "en:Taking"
    assert link.usage == pytest.approx(german @ english, abs=0.01)
    assert (link.examples, link.other_examples) == (german_examples, english_examples)


def test_candidates_are_found_without_names(aligned):
    candidates = aligned.frame("de:Erkundigung").candidates()

    assert [candidate.rank for candidate in candidates] == [1, 2, 3, 4, 5]
    assert candidates[0].other.key == "en:Questioning"
    assert 0.5 < candidates[0].score <= sum(candidate.score for candidate in candidates) <= 1.0001
    unaligned = {row["frame"]: row for row in aligned.query("@unaligned", a="en", b="de")}
    assert unaligned["Kulanz"]["noCounterpart"] > 0.5 > unaligned["Erkundigung"]["noCounterpart"]
    assert aligned.frame("de:Erkundigung").alignments() == []


def test_a_rejected_pair_is_not_proposed_again(aligned):
    reject = "MATCH (a:Frame {key: 'de:Erkundigung'}), (b:Frame {key: 'en:Questioning'}) CREATE (a)-[:REJECTED]->(b)"
    aligned.query(reject, write=True)
    framelex.align(aligned, "en", "de")

    proposed = [candidate.other.name for candidate in aligned.frame("de:Erkundigung").candidates()]
    assert len(proposed) == 5
    assert "Questioning" not in proposed


def test_a_second_run_and_a_third_resource_move_no_score(aligned):
    before = scores(aligned)
    add_demo(aligned, "fr")
    framelex.align(aligned, "en", "fr")
    assert scores(aligned) == before

    assert framelex.align(aligned, "en", "de").encoded == 0
    assert scores(aligned) == before
    assert len(aligned.query("@runs")) == 2


def test_the_sample_is_seeded(aligned):
    def sampled(seed):
        framelex.align(aligned, "en", "de", sample=3, seed=seed)
        return scores(aligned)

    assert sampled(1) == sampled(1) != sampled(2)
    assert aligned.frame("de:Getting").alignments()[0].examples == 3


def test_centroids_are_under_the_vector_index(aligned):
    neighbours = """
        MATCH (f:Frame {key: 'de:Sleep'}) CALL db.index.vector.queryNodes('frame_vectors', 2, f.vector)
        YIELD node, score RETURN node.key, 2 * score - 1"""

    assert values(aligned, neighbours)[1] == (
        "en:Sleep",
        pytest.approx(aligned.frame("de:Sleep").alignments()[0].usage, abs=1e-4),
    )


def test_changing_the_encoder_asks_first_and_mixes_no_vectors(aligned, cli):
    add_demo(aligned, "fr")
    with pytest.raises(EncoderChangeError):
        framelex.align(aligned, "en", "fr", layer=2)
    cli("align", "en", "fr", "--layer", "2", "--yes")

    assert set(values(aligned, "MATCH (n) WHERE n.vector IS NOT NULL RETURN n.resource")) == {"en", "fr"}


def test_a_changed_frame_is_stale_until_the_next_run(aligned, cli):
    assert not aligned.query("@stale", a="en", b="de")
    aligned.query("MATCH (fe:FE {key: 'de:Taking/Possessor'}) SET fe.coreType = 'Peripheral'", write=True)

    assert [row["frame"] for row in aligned.query("@stale", a="de", b="en")] == ["de:Taking"]
    assert "Stale scores" in cli("report", "en", "de").stdout
    framelex.align(aligned, "en", "de")
    assert "Stale scores" not in cli("report", "en", "de").stdout


def test_a_score_that_cannot_be_computed_is_absent(aligned):
    aligned.add(resource("bare", {"Sleep": {"core": "Sleeper", "lus": {"sove.v": []}}}, "da"))
    framelex.align(aligned, "en", "bare")

    (link,) = aligned.frame("bare:Sleep").alignments()
    assert (link.usage, link.examples) == (None, None)


def test_a_folder_that_is_no_model_is_named(aligned, cli, tmp_path):
    assert "is not a transformers encoder" in cli.error("align", "en", "de", "--encoder", tmp_path)
    assert "has layers 1 to 12" in cli.error("align", "en", "de", "--layer", "13")


@given(st.lists(st.integers(1, 40), min_size=1, max_size=30), st.integers(1, 100))
def test_a_sample_is_spread_over_the_lus(counts, size):
    taken = shares(counts, size)

    assert sum(taken) == max(len(counts), min(size, sum(counts)))
    assert all(1 <= share <= count for share, count in zip(taken, counts, strict=True))
    assert all(share == count or share >= max(taken) - 1 for share, count in zip(taken, counts, strict=True))
