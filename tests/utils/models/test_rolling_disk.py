from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from reference import assert_follows
from scipy.integrate import quad
from scipy.spatial.transform import Rotation

from course_utils import RollingDisk

WHEEL, DISK = RollingDisk(mass=1, radius=0.5), RollingDisk(mass=1, radius=0.1)
WOBBLING = np.array([0, 0.3, 0, 0.5, 0.2, 6, 0, 0])


def start(lean, turn, spin, nudge=0):
    return [0, lean, 0, turn, nudge, spin, 0, 0]


def test_a_wobbling_disk():
    assert_follows(
        WHEEL,
        state0=[0.0, 0.3, 0.0, 0.5, 0.2, 6.0, 0.0, 0.0],
        states={
            1: [
                0.762635987143,
                0.347751809429,
                6.10719621591,
                1.11679208949,
                0.0210046316907,
                6.2571057088,
                1.11783315514,
                -2.6408774684,
            ],
            5: [
                3.7250197298,
                0.301515187708,
                30.5020066695,
                0.519047651248,
                -0.209019715341,
                6.00687169494,
                7.44271694335,
                2.22831164556,
            ],
            10: [
                7.34828454299,
                0.347085723127,
                60.96435465,
                1.10792985232,
                -0.057031662041,
                6.25292726404,
                2.02964732742,
                -3.34875323439,
            ],
        },
    )


def test_a_slow_disk_that_recovers():
    assert_follows(
        WHEEL,
        state0=[0.0, 0.05, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        states={
            1: [
                0.870764634626,
                1.03968547724,
                1.65289916268,
                7.72515000132,
                3.02814813731,
                8.58048268219,
                0.469972830844,
                -0.435346024733,
            ],
            2: [
                5.72862432899,
                0.0704637270319,
                7.35254463157,
                0.0410598561407,
                -0.194069028019,
                1.00317014083,
                -0.0434367919993,
                -0.300998649381,
            ],
            5: [
                11.5192345723,
                0.218136088271,
                15.715429873,
                0.351413055991,
                0.796858252322,
                1.09509920722,
                -0.616760865009,
                -0.866927362615,
            ],
        },
    )


def test_a_steady_circle():
    assert_follows(
        WHEEL,
        state0=[0.0, 0.3, 0.0, -1.0, 0.0, -4.292384983778315, 0.0, 0.0],
        states={
            1: [
                -1.0,
                0.3,
                -4.29238498378,
                -1.0,
                -2.95541928368e-14,
                -4.29238498378,
                0.918674760899,
                1.68162287007,
            ],
            5: [
                -5.0,
                0.3,
                -21.4619249189,
                -1.0,
                5.21000848849e-14,
                -4.29238498378,
                1.43155268972,
                -1.91634532866,
            ],
            10: [
                -10.0,
                0.3,
                -42.9238498378,
                -1.0,
                1.11145153705e-14,
                -4.29238498378,
                3.67526010858,
                -1.08718940806,
            ],
        },
    )


@pytest.mark.parametrize("ratio", [0.3, 0.5, 1])
def test_no_slip_newtons_laws_and_constant_energy(ratio):
    disk, h = RollingDisk(mass=2.3, radius=0.4, inertia_ratio=ratio, g=8), 1e-4
    y = disk.simulate(WOBBLING, 1.7 + h * np.arange(-2, 3), rtol=1e-13, atol=1e-13).y
    turns, centres = Rotation.from_euler("ZYX", y[:3].T), np.transpose([*y[6:], 0.4 * np.cos(y[1])])
    lever = disk.contact_point(y[:, 2]) - centres[2]
    speck = centres + turns.apply(turns[2].inv().apply(lever))
    assert_allclose((speck[3] - speck[1]) / (2 * h), 0, atol=1e-6)

    force = disk.floor_force(y[:, 2])
    assert_allclose(force, 2.3 * (np.diff(centres, 2, axis=0)[1] / h**2 + [0, 0, 8]), atol=1e-4)
    spins = (turns[:-2].inv() * turns[2:]).as_rotvec() / (2 * h)
    momenta = turns[1:-1].apply(spins * 2.3 * 0.4**2 * ratio * [1, 0.5, 0.5])
    assert_allclose((momenta[2] - momenta[0]) / (2 * h), np.cross(lever, force), atol=1e-4)
    assert_allclose(disk.energy(y), disk.energy(WOBBLING), rtol=1e-10)


def test_a_circle_stays_a_circle_for_twenty_turns():
    (spin,) = DISK.steady_circles(lean=0.3, turn_rate=2)
    y = DISK.simulate(start(0.3, 2, spin), np.linspace(0, 20 * np.pi, 500)).y
    radius = 0.1 * (spin / 2 - np.sin(0.3))
    assert_allclose(np.hypot(y[6] - radius, y[7]), radius, atol=1e-7)


@pytest.mark.parametrize("turn, spin, stable", [(2, 10.607829, True), (6, 4.849366, False)])
def test_the_two_circles(turn, spin, stable):
    assert DISK.steady_circles(lean=0.3, turn_rate=turn) == pytest.approx([spin], abs=1e-6)
    assert (DISK.eigenvalues(lean=0.3, turn_rate=turn, spin_rate=spin).real.max() == 0) == stable
    lean = DISK.simulate(start(0.3, turn, spin, 1e-4), np.linspace(0, 5, 200)).y[1]
    assert (np.ptp(lean) < 1e-3) == stable


@given(st.floats(0.05, 1.4), st.floats(0.5, 20), st.floats(0.1, 1), st.sampled_from([-1, 1]))
def test_any_two_numbers_of_a_circle_give_the_third(lean, turn, ratio, side):
    disk, lean = replace(DISK, inertia_ratio=ratio), side * lean
    (spin,) = disk.steady_circles(lean=lean, turn_rate=turn)
    assert_allclose(disk.acceleration(start(lean, turn, spin)), 0, atol=1e-9)
    assert disk.steady_circles(turn_rate=turn, spin_rate=spin) == pytest.approx([lean])
    turns = disk.steady_circles(lean=lean, spin_rate=spin)
    assert len(turns) == 2 and min(abs(np.subtract(turns, turn))) < 1e-6

    state, steps = np.array(start(lean, turn, spin)), 1e-6 * np.eye(8)[[1, 3, 4, 5]]
    slopes = [
        [2 * e[4], *(disk.acceleration(state + e) - disk.acceleration(state - e))] for e in steps
    ]
    jacobian = np.transpose(slopes) / 2e-6
    values = disk.eigenvalues(lean=lean, turn_rate=turn, spin_rate=spin)
    assert np.trace(jacobian @ jacobian) == pytest.approx(
        (values**2).sum().real, rel=1e-5, abs=1e-3
    )


def test_where_there_is_no_circle_or_one():
    assert DISK.steady_circles(lean=0.3, spin_rate=4) == ()
    assert DISK.steady_circles(lean=0.3, turn_rate=0) == ()
    assert DISK.steady_circles(lean=0, spin_rate=4) == (0,)
    with pytest.raises(ValueError, match="every value"):
        DISK.steady_circles(lean=0, turn_rate=0)
    with pytest.raises(TypeError, match="exactly two"):
        DISK.steady_circles(lean=0.3)
    with pytest.raises(ValueError, match="not steady"):
        DISK.eigenvalues(lean=0.3, turn_rate=1, spin_rate=1)


@pytest.mark.parametrize("u", [0, 2, 9])
def test_the_published_eigenvalues(u):
    root = np.emath.sqrt((4 * 9.81 / 0.5 - 12 * u**2) / 5)
    assert_allclose(WHEEL.eigenvalues(lean=0, turn_rate=0, spin_rate=u), [0, 0, root, -root])


@pytest.mark.parametrize("ratio, divisor", [(0.5, 3), (1, 4)])
@pytest.mark.parametrize("share", [0.99, 1.01])
def test_a_nudge_grows_just_below_the_critical_speed_and_not_above(ratio, divisor, share):
    spin = share * np.sqrt(9.81 * 0.1 / divisor) / 0.1
    run = replace(DISK, inertia_ratio=ratio).simulate(
        start(0, 0, spin, 1e-5), np.linspace(0, 8, 400)
    )
    assert (abs(run.y[1]).max() > 1e-4) == (share < 1)


@pytest.mark.parametrize("radius", [0.012, 1])
def test_a_coin_and_a_wheel_are_solved_equally_well(radius):
    size, quick = radius / 0.5, np.sqrt(0.5 / radius)
    scale = np.array([1, 1, 1, quick, quick, quick, size, size])
    y = RollingDisk(mass=size**3, radius=radius).simulate(WOBBLING * scale, [10 / quick]).y[:, 0]
    assert_allclose(
        y / scale, WHEEL.simulate(WOBBLING, [10], rtol=1e-13, atol=1e-13).y[:, 0], atol=1e-7, rtol=0
    )


def test_the_greatest_leans_and_the_friction_needed():
    t = np.linspace(0, 1, 20001)
    pattern, slow = DISK.simulate(start(0.3, 0, 10), t).y, DISK.simulate(start(0.1, 0, 2), t).y
    assert np.degrees([pattern[1].max(), slow[1].max()]) == pytest.approx(
        [31.128, 76.670], abs=5e-4
    )
    assert DISK.friction_needed(slow).max() == pytest.approx(0.8645, abs=5e-5)
    assert DISK.friction_needed(start(0.1, 0, 0, nudge=30)) == np.inf


@pytest.mark.parametrize("options", [{}, {"method": "LSODA"}, {"method": "rk4", "dt": 0.001}])
@pytest.mark.parametrize("lean, spin", [(0.1, 0), (-0.1, 0), (0.1, 1e-9), (0.1, 1e-4)])
def test_a_disk_that_falls_flat_says_when(lean, spin, options):
    when = quad(lambda a: (156.96 * (np.cos(0.1) - np.cos(a))) ** -0.5, 0.1, np.pi / 2)[0]
    run = DISK.simulate(start(lean, 0, spin), np.linspace(0, 5, 5001), **options)
    assert run.status == 1 and "fell flat at t = 0.39" in run.message
    assert run.t_events[-1] == pytest.approx([when], abs=3e-4) and when - 0.002 < run.t[-1] < when
    assert np.isfinite(DISK.floor_force(run.y)).all() and np.cos(run.y[1]).min() > 0


@pytest.mark.parametrize("spin", [3e-3, 0.01, 0.1])
def test_a_disk_that_all_but_falls_keeps_its_energy_and_stays_above_the_floor(spin):
    y = DISK.simulate(start(0.1, 0, spin), np.linspace(0, 3, 3001)).y
    assert np.cos(y[1]).min() > 0 and np.ptp(DISK.energy(y)) < 1e-5


def test_impossible_values_are_refused_by_name():
    for name, value in (("radius", 0), ("inertia_ratio", 1.2), ("mass", np.nan)):
        with pytest.raises(ValueError, match=name):
            replace(DISK, **{name: value})
    with pytest.raises(ValueError, match="theta .* radians"):
        DISK.simulate(start(17, 0, 10), [1])
