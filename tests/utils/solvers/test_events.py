import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from course_utils import solve_ode


def cubic(t, y):
    return [3 * t**2 + 12 * t - 4]


def height(**attributes):
    def event(t, y):
        return y[0]

    vars(event).update(attributes)
    return event


@pytest.mark.parametrize(
    "how",
    [{"method": m} for m in ("DOP853", "RK45", "LSODA", "Radau")] + [{"method": "rk4", "dt": 12}],
)
def test_several_crossings_in_one_step(how):
    run = solve_ode(cubic, (-8, 4), [-120], events=height(), **how)
    assert_allclose(run.t_events[0], [-6, -2, 2], atol=1e-6)
    assert_allclose(run.y_events[0], np.zeros((3, 1)), atol=1e-9)
    assert run.status == 0


@given(st.floats(1, 9), st.floats(1e-4, 0.5))
def test_a_narrow_dip_is_found(centre, half_width):
    run = solve_ode(
        lambda t, y: [1], (0, 10), [0], events=lambda t, y: (y[0] - centre) ** 2 - half_width**2
    )
    assert_allclose(run.t_events[0], [centre - half_width, centre + half_width], atol=1e-9)


def test_an_event_that_is_quicker_than_the_motion():
    run = solve_ode(lambda t, y: [0], (0, 10), [0], events=lambda t, y: np.cos(20 * t))
    assert_allclose(run.t_events[0], (np.arange(64) + 0.5) * np.pi / 20)


@pytest.mark.parametrize(
    "attributes, times",
    [
        ({"direction": 1}, [-6, 2]),
        ({"direction": -1, "terminal": True}, [-2]),
        ({"terminal": 2}, [-6, -2]),
    ],
)
def test_direction_and_terminal(attributes, times):
    run = solve_ode(cubic, (-8, 4), [-120], events=height(**attributes))
    assert_allclose(run.t_events[0], times)
    assert run.status == ("terminal" in attributes)
    assert run.t[-1] == pytest.approx(times[-1] if run.status else 4)


def test_nothing_is_reported_after_a_terminal_event():
    events = [lambda t, y: t, height(terminal=True)]
    run = solve_ode(cubic, (-8, 4), [-120], events=events, t_eval=[-8, -7, -5, 4])
    assert list(run.t) == [-8, -7]
    assert run.y_events[0].shape == (0, 1)
    assert "t = -6" in run.message


def test_backwards():
    assert_allclose(solve_ode(cubic, (4, -8), [120], events=height()).t_events[0], [2, -2, -6])


def test_a_crossing_on_a_joint_between_steps_counts_once():
    run = solve_ode(lambda t, y: [1], (0, 2), [-1], events=height(), method="euler", dt=0.25)
    assert_allclose(run.t_events[0], [1])


def test_a_ball_thrown_from_the_ground_lands():
    landing = height(terminal=True, direction=-1)
    run = solve_ode(lambda t, y: [y[1], -10], (0, 100), [0, 5], events=landing)
    assert_allclose(run.t_events[0], [1])
