import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import assert_follows

from course_utils import Baton

BATON = Baton(m1=0.1, m2=0.1, length=1)


def test_the_reference_flight():
    assert_follows(
        BATON,
        state0=[0.0, 4.0, 1.0, 20.0, -1.5707963267948966, 2.0],
        states={
            1: [4.54535128659, 5.41614683655, 15.3869265817, 9.28070257317, 0.429203673205, 2.0],
            2: [10.3784012477, 5.65364362086, 20.5531781896, 1.13680249531, 2.42920367321, 2.0],
            4: [19.5053208767, 5.14550003381, 1.9472499831, -20.2293582466, 6.42920367321, 2.0],
        },
    )


@pytest.mark.parametrize("m1, m2", [(0.2, 0.7), (1e-6, 1e3), (1e3, 1e-6)])
def test_the_centre_flies_a_parabola_and_the_energy_is_koenigs(m1, m2):
    baton, t = Baton(m1=m1, m2=m2, length=1.7, g=3.7), np.linspace(0, 3, 7)
    reach = m2 / (m1 + m2) * 1.7
    run = baton.simulate([-reach, 2, 0, 5 - 3 * reach, 0, 3], t)
    x, _, y, _, theta, _ = run.y
    assert_allclose(x + reach * np.cos(theta), 2 * t, atol=1e-7)
    assert_allclose(y + reach * np.sin(theta), 5 * t - 3.7 * t**2 / 2, atol=1e-7)
    energy = (m1 + m2) * (2**2 + 5**2) / 2 + m1 * m2 / (m1 + m2) * (1.7 * 3) ** 2 / 2
    assert_allclose(baton.energy(run.y), energy)
    assert baton.energy(run.y[:, 0]) == pytest.approx(energy)


def test_the_start_holds_at_time_zero_whatever_the_first_output_time():
    assert BATON.simulate([0, 1, 0, 0, 0, 0], [2]).y[0, 0] == pytest.approx(2)


@pytest.mark.parametrize("name", ["m1", "m2", "length", "g"])
@pytest.mark.parametrize("value", [-1, np.nan, np.inf, "1"])
def test_impossible_values_are_refused_by_name(name, value):
    with pytest.raises((ValueError, TypeError), match=name):
        dataclasses.replace(BATON, **{name: value})


def test_wrong_calls_name_the_argument():
    with pytest.raises(ValueError, match="state0 must hold .*theta_dot"):
        BATON.simulate([0, 0, 0], [1])
    with pytest.raises(ValueError, match="times"):
        BATON.simulate(np.zeros(6), [0, 2, 1])
