import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils import SolverError, solve_ode


@pytest.mark.parametrize("how", [{}, {"method": "LSODA"}, {"method": "rk4", "dt": 0.01}])
def test_a_constant_matrix(how):
    run = solve_ode(lambda t, y: -y, (0, 2), [1], mass_matrix=[[2]], t_eval=[1, 2], **how)
    assert_allclose(run.y[0], np.exp(-run.t / 2), rtol=1e-7)


def test_a_matrix_that_depends_on_time_state_and_args():
    def mass(t, y, a):
        return [[a + t, 0], [1, y[1]]]

    run = solve_ode(
        lambda t, y, a: [1, 1 + 1 / (a + t)], (0, 4), [0, 1], mass_matrix=mass, args=(2,)
    )
    assert_allclose(run.y[:, -1], [np.log(3), 3])


@pytest.mark.parametrize("masses", [[1e-6, 1e3], [1e-14, 1e9]])
def test_bad_scaling_is_not_singularity(masses):
    run = solve_ode(lambda t, y: -y * masses, (0, 1), [1, 2], mass_matrix=np.diag(masses))
    assert_allclose(run.y[:, -1], np.array([1, 2]) / np.e)


@pytest.mark.parametrize("matrix", [[[1, 0], [0, 0]], [[1, 2], [2, 4]], [[1, 1], [1, 1 + 1e-13]]])
def test_singular_at_the_start(matrix):
    with pytest.raises(SolverError, match="t = 0: the mass matrix is singular"):
        solve_ode(lambda t, y: -y, (0, 1), [1, 1], mass_matrix=matrix)


@pytest.mark.parametrize(
    "mass, force, how",
    [
        (lambda t, y: [[1 - t, 0], [0, 1]], [1, 1], {}),
        (lambda t, y: [[1 - t, 0], [0, 1]], [0, 1], {}),
        (lambda t, y: [[(1 - t) ** 2, 0], [0, 1]], [1, 1], {}),
        (lambda t, y: [[1, t], [t, 1]], [1, 0], {"method": "rk4", "dt": 0.07}),
        (lambda t, y: [[1, t], [t, 1]], [1, 0], {"method": "LSODA"}),
    ],
)
def test_singular_on_the_way(mass, force, how):
    with pytest.raises(SolverError, match="singular") as caught:
        solve_ode(lambda t, y: force, (0, 2), [1, 1], mass_matrix=mass, **how)
    assert caught.value.t == pytest.approx(1, abs=1e-3)
