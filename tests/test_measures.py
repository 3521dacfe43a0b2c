"""Each expected value here was worked out by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from framelex.embeddings import geometry, measures, ranking

TIGHT = np.array([[0.0, 0], [2, 0]])
WIDE = np.array([[4.0, 1], [4, 7], [4, 4]])


def test_clusterability_within_a_language():
    assert (measures.within_cluster_variance(TIGHT), measures.within_cluster_variance(WIDE)) == (1, 6)
    assert measures.between_cluster_distances(np.array([[1.0, 0], [4, 4], [4, 6]])).tolist() == [25, 4, 4]
    assert measures.Clusterability(6, 3).ratio == 0.5
    assert measures.Clusterability(0, 3).ratio is None


def test_clusterability_across_languages():
    cluster = measures.cross_clusterability(TIGHT, WIDE)

    assert (cluster.within, cluster.between, cluster.ratio) == pytest.approx((2 / 5 * 1 + 3 / 5 * 6, 25, 25 / 4))


def test_the_neighbourhood_score_counts_lemmas_with_a_neighbour_in_the_other_frame():
    foreign = geometry.unit(np.array([[1.0, 0], [1, 1], [0, 1], [-1, 0]]))
    own = geometry.unit(np.array([[1.0, 0.1], [-1, 0.5], [0.2, 1]]))
    neighbours = measures.nearest_neighbours(own, foreign, 2)

    assert [sorted(row) for row in neighbours.tolist()] == [[0, 1], [2, 3], [1, 2]]
    assert measures.neighbourhood_score(neighbours, {1}) == pytest.approx(2 / 3)


def test_role_agreement_counts_an_unlinked_role_against():
    # The shares in common are 0.8 and 0.2, of 1.0 + 0.5 + 0.3 in all.
    agreement = measures.role_agreement(np.array([1.0, 0.2, 0.3]), np.array([0.5, 0.8]), [(0, 1), (1, 0)])

    assert agreement == pytest.approx(1.0 / 1.8)


def test_the_percentile_is_the_share_below():
    assert measures.percentile(0.5, np.array([0.1, 0.2, 0.4, 0.9], np.float32)) == 0.75
    assert measures.percentile(0.5, np.empty(0)) is None


def test_the_interval_of_two_examples():
    # Half of the resamples have both examples and the cosine 1, and the others 1 / √2: their mean is 0.146 above that.
    interval = measures.usage_interval(np.eye(2), np.ones((2, 2)), np.random.default_rng(0))

    assert interval == pytest.approx((1 - 0.146, 1), abs=0.02)


def test_the_interval_covers_the_true_cosine_and_narrows_with_more_examples():
    random = np.random.default_rng(0)
    centres = random.normal(size=(2, 64)) * 0.5 + random.normal(size=64)
    truth = geometry.cosines(centres, centres)[0, 1]

    def intervals(size):
        return np.array(
            [
                measures.usage_interval(*(c + random.normal(size=(size, 64)) * 1.5 for c in centres), random)
                for _ in range(60)
            ]
        )

    few, many = intervals(10), intervals(50)
    assert all(((some[:, 0] <= truth) & (truth <= some[:, 1])).mean() > 0.85 for some in (few, many))
    assert np.ptp(many, axis=1).mean() < np.ptp(few, axis=1).mean() / 2


def test_a_choice_includes_no_counterpart():
    problem = ranking.Problem({"x": np.log([[3.0, 1, 9]])}, np.array([True]), np.array([[True, True, False]]))
    choice = ranking.choose(problem, {"usage": {"x": 1, "none": np.log(4)}})

    assert [*choice.chances[0], choice.none[0]] == pytest.approx([3 / 8, 1 / 8, 0, 4 / 8])


def test_a_candidate_that_another_item_claims_gives_way():
    evidence = {"x": np.array([[9.0, 0], [5, 4.5]])}
    problem = ranking.Problem(
        evidence, np.ones(2, bool), np.ones((2, 2), bool), lambda p: {"claimed": ranking.claims(p)}
    )

    assert ranking.choose(problem, {"usage": {"x": 1, "claimed": -3}}).chances.argmax(axis=1).tolist() == [0, 1]


@given(
    arrays(np.float32, (7, 3), elements=st.floats(-9, 9, width=32)), st.lists(st.integers(0, 3), min_size=7, max_size=7)
)
def test_grouped_arithmetic_agrees_with_a_plain_loop(vectors, groups):
    groups = np.sort(groups)
    means = geometry.grouped_mean(vectors, groups, 4)
    best = geometry.best_matches(vectors, vectors, np.arange(7), groups, 4)

    for group in range(4):
        own = vectors[groups == group] if group in groups else np.zeros((1, 3))
        assert means[group] == pytest.approx(own.mean(axis=0), abs=1e-4)
        assert best[:, group] == pytest.approx((vectors @ own.T).max(axis=1), abs=1e-3)
