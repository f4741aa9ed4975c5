import numpy as np
import pytest

from wordtide.change.evidence.clusters import cluster


def uses(sizes, noise=0.1, shared=0.0):
    labels = np.arange(len(sizes)).repeat(sizes)
    return labels, np.eye(30)[labels] + shared + np.random.default_rng(0).normal(0, noise, (len(labels), 30))


@pytest.mark.parametrize("count", range(12))
def test_a_few_uses_make_no_sense_of_fewer_than_three(count):
    for seed in range(5):
        labels = cluster(np.random.default_rng(seed).normal(size=(count, 20)), apart=0.1)
        assert len(labels) == count
        assert not labels.any() or np.bincount(labels).min() >= 3


@pytest.mark.parametrize("sizes", [[60], [300], [40, 20], [30, 20, 10], [200, 100, 30]])
def test_distinct_groups_are_found_and_the_largest_comes_first(sizes):
    labels, vectors = uses(sizes)
    assert cluster(vectors, apart=0.5).tolist() == labels.tolist()


def test_noise_and_identical_uses_make_one_sense():
    assert not cluster(uses([300], noise=0.3)[1], apart=0.5).any()
    assert not cluster(np.ones((50, 30)), apart=0.5).any()


def test_like_groups_stay_apart_only_if_one_replaced_the_other():
    labels, vectors = uses([60, 40], shared=0.15)
    assert not cluster(vectors, 0.5, is_late=np.arange(100) % 2 == 0).any()
    assert cluster(vectors, 0.5, is_late=labels == 1).tolist() == labels.tolist()
