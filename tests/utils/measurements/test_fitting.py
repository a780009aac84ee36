import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils import fit_oscillation

T = np.linspace(0, 10, 400)


def test_its_interval_holds_the_true_period_about_two_times_in_three():
    random, misses = np.random.default_rng(6), []
    for _ in range(500):
        period = random.uniform(0.3, 3)
        t = np.sort(random.uniform(0, period * random.uniform(3, 25), random.integers(150, 400)))
        t = t[(t < 0.4 * t[-1]) | (t > random.uniform(0.4, 0.7) * t[-1])]
        wave = np.exp(-random.uniform(0, 3) * t / t[-1]) * np.cos(
            2 * np.pi * t / period + random.uniform(0, 7)
        )
        fit = fit_oscillation(t, 5 + wave + random.normal(0, random.uniform(0.01, 0.2), len(t)))
        misses.append(abs(fit.period - period) / fit.period_error)
    assert np.mean(np.less(misses, 1)) == pytest.approx(0.683, abs=0.05) and max(misses) < 5


@pytest.mark.parametrize("start, size, pace", [(0, 1, 1), (1.7e9, 1e-6, 1), (-5, 1e6, 1e-3)])
@pytest.mark.parametrize(
    "period, damping", [(1.25, 0), (1.25, 0.9), (0.07, 0.1), (5, 0.05), (2, -0.1)]
)
def test_a_clean_record_in_any_units_and_order(start, size, pace, period, damping):
    x = size * (3 + np.exp(-damping * T) * np.cos(2 * np.pi * T / period - 2))
    t = start + pace * T
    fit = fit_oscillation([*t[::-1], np.nan], [*x[::-1], 1])
    assert (fit.period / pace, fit.damping * pace) == pytest.approx((period, damping), abs=1e-6)
    assert_allclose(fit(t), x, atol=1e-4 * size)


@pytest.mark.parametrize("seed", range(20))
def test_records_with_no_oscillation_are_refused(seed):
    noise = np.random.default_rng(seed).normal(size=len(T))
    for x in (
        noise,
        np.cumsum(noise),
        T + noise / 9,
        np.exp(-T),
        0 * T + 0.1,
        (seed / 3 + 2 < T) + noise / 99,
    ):
        with pytest.raises(ValueError, match="no oscillation"):
            fit_oscillation(T, x)


def test_wrong_calls_say_why():
    with pytest.raises(ValueError, match="one length"):
        fit_oscillation(T, T[1:])
    with pytest.raises(ValueError, match="at least 10"):
        fit_oscillation([], [])
