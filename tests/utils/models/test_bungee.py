from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import TIGHT, assert_follows

from course_utils import Bungee

JUMPER = Bungee(mass=60, stiffness=20, free_length=20, damping=5)
START, MINUTE = [2, 0, 0, 0], np.linspace(0, 60, 120_001)
SWITCHES = [2.0142078797129503, 11.283849902276144, 11.450751217268614]


def test_the_labs_jump():
    assert_follows(
        JUMPER,
        state0=[2.0, 0.0, 0.0, 0.0],
        states={
            5: [0.809353707522, -81.3596781074, -0.860398271005, -11.0942413779],
            30: [0.703107905072, -53.9394841555, 0.518997660469, 7.57988568924],
            60: [1.1382659797, -53.1014200014, 0.240577732347, -0.604409225114],
        },
    )


def test_its_extremes():
    y = JUMPER.simulate(START, MINUTE, **TIGHT).y
    ax, ay = JUMPER.acceleration(y)
    found = [y[1].min(), y[0].min(), y[0].max(), np.hypot(*y[2:]).max(), np.hypot(ax, ay).max()]
    assert_allclose(
        found, [-86.440976003, -1.959454885, 2, 24.071194785, 12.466764976], atol=1e-6, rtol=0
    )
    assert np.hypot(ax, ay + 9.81).max() / 9.81 == pytest.approx(2.27, abs=0.005)


@pytest.mark.parametrize(
    "options, tolerance",
    [
        (TIGHT, 1e-7),
        ({}, 1e-5),
        ({"rtol": 1e-8, "atol": 1e-6}, 1e-3),
        ({"method": "LSODA", "rtol": 1e-8, "atol": 1e-6}, 1e-3),
        ({"method": "rk4", "dt": 0.05}, 1e-4),
    ],
)
def test_no_switch_is_stepped_over(options, tolerance):
    assert_allclose(
        JUMPER.simulate(START, [60], **options).t_events[-1], SWITCHES, atol=tolerance, rtol=0
    )


def test_damping_along_the_cord():
    y = replace(JUMPER, damping_direction="cord").simulate(START, MINUTE).y
    assert_allclose([y[1].min(), y[0].min()], [-86.46138, -2.07184], atol=1e-5, rtol=0)


def test_with_no_damping_the_depth_is_the_energy_balances_and_she_comes_back():
    undamped = replace(JUMPER, damping=0)
    run = undamped.simulate([0, 0, 0, 0], MINUTE)
    assert -run.y[1].min() == pytest.approx(max(np.roots([10, -400 - 588.6, 4000])), abs=1e-5)
    assert run.y[1, run.t > 5].max() == pytest.approx(0, abs=1e-5)
    assert_allclose(undamped.energy(run.y), 0, atol=1e-3)


def test_the_callers_events_and_dense_output_run_across_switches():
    def turns(t, y):
        return y[3]

    turns.direction, turns.terminal = 1, 2
    run = JUMPER.simulate(START, MINUTE, events=turns, dense_output=True)
    assert run.status == 1 and len(run.t_events[0]) == 2 and run.t[-1] <= run.t_events[0][1]
    assert run.y_events[0][0, 1] == pytest.approx(-86.440976)
    assert_allclose(run.sol(run.t[::500]), run.y[:, ::500], atol=1e-8)


def test_a_start_exactly_at_the_free_length():
    for speed in (-3, 0, 3):
        exactly, nearly = (JUMPER.simulate([0, y, 0, speed], [4]).y for y in (-20, -20 + 1e-9))
        assert_allclose(exactly, nearly, atol=1e-6)


def test_impossible_values_are_refused_by_name():
    for name, value in (("damping", -1), ("damping_direction", "up"), ("free_length", 0)):
        with pytest.raises(ValueError, match=name):
            replace(JUMPER, **{name: value})
