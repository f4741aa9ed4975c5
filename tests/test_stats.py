import numpy as np
import pytest
import scipy.stats

from wordtide import stats


@pytest.mark.parametrize("size", [3, 12, 500])
def test_correlations_agree_with_scipy_also_with_ties(size):
    pick = np.random.default_rng(size)
    x = pick.normal(size=size)
    y = np.round(x + pick.normal(size=size), 1)
    assert stats.pearson(x, y) == pytest.approx(tuple(scipy.stats.pearsonr(x, y)), abs=1e-7)
    assert stats.spearman(x, y) == pytest.approx(tuple(scipy.stats.spearmanr(x, y)), abs=1e-7)
