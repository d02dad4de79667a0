import numpy as np
import pytest

from annotator.stats.regression import adjusted_slope
from annotator.stats.resampling import Resampler

CONVERSATION = np.arange(200) // 5


def test_the_slope_is_that_of_least_squares():
    covariate, exposure, noise = np.random.default_rng(0).normal(size=(3, 200))
    exposure += covariate
    outcome = 0.3 * exposure - covariate + noise
    design = np.column_stack([exposure, covariate, np.ones(200)])
    found = adjusted_slope(outcome, exposure, covariate, CONVERSATION, Resampler())
    assert found.value == pytest.approx(np.linalg.lstsq(design, outcome)[0][0])
    assert found.low < 0.3 < found.high


def test_an_exposure_that_the_covariate_fixes_has_no_slope():
    covariate, outcome = np.random.default_rng(1).normal(size=(2, 200))
    for exposure in (0.1 * covariate + 7, np.full(200, 7.1)):
        found = adjusted_slope(outcome, exposure, covariate, CONVERSATION, Resampler())
        assert not found.defined
        assert found.note
