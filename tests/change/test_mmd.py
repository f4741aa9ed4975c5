import numpy as np
import pytest

from wordtide.arrays import bounds_from
from wordtide.change.controls import Cells
from wordtide.change.mmd import discrepancies


def one_word(random, blocks, periods):
    block, period = np.divmod(np.flatnonzero(random.random(blocks * periods) < 0.6), periods)
    sizes = random.integers(1, 9, len(block))
    return Cells(None, bounds_from(sizes), np.zeros_like(block), block, period)


def by_definition(means, cells, is_late):
    centred = means - np.average(means, axis=0, weights=cells.weights)
    pairs = np.outer(cells.weights, cells.weights) * (cells.blocks[:, None] != cells.blocks)

    def mean_product(rows, columns):
        return np.average(centred @ centred.T, weights=pairs * np.outer(rows, columns))

    return (
        mean_product(is_late, is_late)
        + mean_product(~is_late, ~is_late)
        - 2 * mean_product(is_late, ~is_late)
    )


@pytest.mark.parametrize("seed", range(5))
def test_only_pairs_from_different_blocks_count(seed):
    random = np.random.default_rng(seed)
    cells, dealt = one_word(random, 24, 4), random.permutation(np.arange(24, dtype=np.int8) % 4)[None]
    means = random.normal(size=(len(cells.words), 7)).astype(np.float32)
    found = discrepancies(means, cells, dealt, 4, 1).excess[..., 0]
    for periods, excess in zip((cells.periods, dealt[0, cells.blocks]), found, strict=True):
        expected = [by_definition(means, cells, periods > cut) for cut in range(3)]
        assert excess == pytest.approx(expected, abs=1e-4)


def test_words_are_judged_together_as_they_are_alone():
    random = np.random.default_rng(0)
    one, dealt = one_word(random, 24, 3), random.integers(3, size=(4, 24), dtype=np.int8)
    means = random.normal(size=(2, len(one.words), 7)).astype(np.float32)
    words = np.concatenate([one.words, one.words + 2])  # the word between them has no uses
    both = Cells(
        None, bounds_from(np.tile(one.sizes, 2)), words, np.tile(one.blocks, 2), np.tile(one.periods, 2)
    )
    found = discrepancies(np.concatenate(means), both, dealt, 3, 3)
    assert np.isnan(found.excess[..., 1]).all()
    for together, alone in zip(found, discrepancies(means[1], one, dealt, 3, 1), strict=True):
        assert together[..., 2] == pytest.approx(alone[..., 0])


def test_chance_has_no_excess_and_the_stated_deviation():
    random = np.random.default_rng(0)
    cells, dealt = one_word(random, 120, 2), random.integers(2, size=(2000, 120), dtype=np.int8)
    means = random.normal(size=(len(cells.words), 20)).astype(np.float32)
    found = discrepancies(means, cells, dealt, 2, 1)
    scores = found.excess[1:] / found.deviations[1:]
    assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=0.15)


def test_a_side_with_one_block_is_not_judged():
    cells = Cells(None, np.arange(5), np.zeros(4, np.int64), np.arange(4), np.array([0, 0, 0, 1]))
    found = discrepancies(np.eye(4, dtype=np.float32), cells, np.zeros((0, 4), np.int8), 2, 1)
    assert np.isnan(found.excess).all()
