import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import enumerated_finishes

from core import InputError, icm_monte_carlo
from core.icm.monte_carlo import converging_estimates

STACKS, PRIZES = [2000, 1500, 1000, 500], np.array([50.0, 30, 15, 5])


def test_the_estimate_and_its_error_match_the_exact_distribution():
    chances = enumerated_finishes(STACKS)
    mean = chances @ PRIZES
    estimate = icm_monte_carlo(STACKS, PRIZES, trials=200_000, rng=1)
    assert np.all(np.abs(estimate.values - mean) < 4 * estimate.standard_error)
    assert_allclose(estimate.standard_error, np.sqrt((chances @ PRIZES**2 - mean**2) / 200_000), rtol=0.01)
    assert estimate.values.sum() == pytest.approx(100)


def test_a_run_read_off_on_the_way_ends_at_the_same_estimate():
    run = converging_estimates(STACKS, PRIZES, trials=5000, steps=20, rng=7)
    assert (run[0].trials, run[-1].trials) == (10, 5000)
    assert_allclose(run[-1].values, icm_monte_carlo(STACKS, PRIZES, trials=5000, rng=7).values)


def test_zero_stacks_are_certain():
    estimate = icm_monte_carlo([5, 0, 0], [50, 30, 20], rng=1)
    assert_array_equal(estimate.values, [50, 25, 25])
    assert not estimate.standard_error.any()


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="250,000,000 trials or fewer"):
        icm_monte_carlo(STACKS, PRIZES, trials=10**10)
