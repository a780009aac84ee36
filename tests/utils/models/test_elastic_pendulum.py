import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import assert_follows
from scipy.special import ellipk

from course_utils import ElasticPendulum

LAB = ElasticPendulum(mass=0.1, stiffness=20, free_length=20)
START = [1.0995417239549232, -21.972505728689256, 0.22472297421396042, -0.0888796087999474]
SHORT = ElasticPendulum(mass=0.1, stiffness=20, free_length=2)


def test_the_labs_motion():
    assert_follows(
        LAB,
        state0=[1.0995417239549232, -21.972505728689256, 0.22472297421396042, -0.0888796087999474],
        states={
            1: [0.991843496149, -20.0218273753, -1.63457435944, 27.5442198761],
            10: [0.870318412397, -18.0792000469, -0.275268272979, -1.30362440275],
            20: [0.435977053569, -21.9866396596, -0.675299412244, 2.66344242247],
        },
    )


def test_the_motion_in_space():
    assert_follows(
        SHORT,
        state0=[3.0, 1.0, -2.2, 0.1, 0.2, 0.3],
        states={
            1: [
                0.55702695798,
                -0.32083954359,
                -0.583135080556,
                -15.0266760997,
                9.55277267155,
                9.01201169765,
            ],
            5: [
                0.181433475556,
                2.06680015106,
                -3.2720642748,
                -0.349326934111,
                -1.22352812518,
                1.74961237992,
            ],
            20: [
                0.25742519156,
                -2.23393320152,
                -2.88118448982,
                -0.707075898803,
                8.07830932833,
                9.28550302335,
            ],
        },
    )


def test_energy_and_vertical_angular_momentum_in_space():
    y = SHORT.simulate([3, 1, -2.2, 0.1, 0.2, 0.3], np.linspace(0, 5, 50)).y
    assert_allclose(SHORT.energy(y), 32.158, atol=1e-3)
    assert_allclose(y[0] * y[4] - y[1] * y[3], 0.5, atol=1e-6)


def test_it_hangs_at_rest():
    rest = [0, -20.04905, 0, 0]
    assert_allclose(LAB.simulate(rest, [30]).y[:, 0], rest, atol=1e-8)
    assert_allclose(LAB.acceleration(rest[:2]), 0, atol=1e-10)


def test_a_pure_bounce_is_a_cosine_and_the_linear_theory_is_exact():
    t = np.linspace(0, 3, 40)
    y = LAB.simulate([0, -22, 0, 0], t).y
    assert_allclose(y[1], -20.04905 - 1.95095 * np.cos(np.sqrt(200) * t), atol=1e-6)
    assert_allclose(LAB.small_angle([0, -22, 0, 0], t), y, atol=1e-5)


def test_a_stiff_spring_is_a_simple_pendulum_even_at_a_wide_angle():
    period = 4 * np.sqrt(2 / 9.81) * ellipk(np.sin(0.5) ** 2)
    start = [2 * np.sin(1), -2 * np.cos(1), 0, 0]
    stiff = ElasticPendulum(mass=1, stiffness=1e6, free_length=2)
    assert_allclose(stiff.simulate(start, [period / 4], rtol=1e-7).y[:2, 0], [0, -2], atol=1e-4)


def test_the_small_angle_solution_has_the_labs_constants():
    t = np.linspace(0, 18, 77)
    x, y = LAB.small_angle(START, t)[:2]
    bounce = 1.9509628 * np.cos(14.1421356 * t - 0.0036244) + 20.04905
    assert_allclose(np.hypot(x, y), bounce, atol=1e-6)
    assert_allclose(np.arctan2(x, -y), 0.0520036 * np.cos(0.6994998 * t - 0.2784885), atol=1e-7)


def test_the_small_angle_velocities_are_the_rates_of_its_positions():
    before, now, after = LAB.small_angle(START, [1 - 1e-6, 1, 1 + 1e-6]).T
    assert_allclose((after - before)[:2] / 2e-6, now[2:], atol=1e-6)


def test_the_linear_theorys_error():
    t = np.linspace(0, 17.9648, 20001)
    gaps = abs(LAB.simulate(START, t).y - LAB.small_angle(START, t))[:2].max(axis=1)
    assert gaps == pytest.approx([0.061, 0.0038], rel=0.01)


def test_two_to_one_resonance():
    soft, t = ElasticPendulum(mass=1, stiffness=1.4715, free_length=20), np.linspace(0, 60, 6001)
    for states, widest in ((soft.simulate(START, t).y, 0.347), (soft.small_angle(START, t), 0.053)):
        assert abs(np.arctan2(states[0], -states[1])).max() == pytest.approx(widest, abs=5e-4)


def test_wrong_calls_name_the_cause():
    with pytest.raises(ValueError, match="stiffness"):
        ElasticPendulum(mass=1, stiffness=0, free_length=1)
    with pytest.raises(ValueError, match="at the anchor"):
        LAB.simulate([0, 0, 1, 0], [1])
    with pytest.raises(ValueError, match="state0 must hold"):
        LAB.simulate([0, -1, 0, 0, 0], [1])
