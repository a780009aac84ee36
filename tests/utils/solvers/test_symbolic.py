import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose
from sympy.physics.mechanics import dynamicsymbols

from course_utils import to_function

angle, m = sp.symbols("theta m_{1}")


def test_a_matrix_given_an_array_of_angles_and_a_scalar_mass():
    matrix = to_function([angle, m], sp.Matrix([[m, sp.cos(angle)], [0, 1]]))
    angles = np.linspace(0, 3, 5)
    many = matrix(angles, 2)
    assert many.shape == (2, 2, 5)
    for i, one in enumerate(angles):
        assert_allclose(many[..., i], [[2, np.cos(one)], [0, 1]])
        assert_allclose(matrix(one, 2), many[..., i])


def test_functions_of_time_and_their_rates_are_arguments():
    x, x_dot = dynamicsymbols("x"), dynamicsymbols("x", 1)
    f = to_function([[x, x_dot], m], m * x_dot**2 + x)
    assert f([1, 2], 3) == 13
    assert_allclose(f(np.array([[1, 0], [2, 1]]), 3), [13, 3])
    with pytest.raises(ValueError, match="Derivative"):
        to_function([x], x_dot)


def test_outside_the_domain_is_nan_as_in_numpy():
    with np.errstate(invalid="ignore"):
        assert np.isnan(to_function([m], sp.sqrt(m))(-1.0))


def test_wrong_calls_say_why():
    with pytest.raises(ValueError, match="depends on theta"):
        to_function([m], m * angle)
    with pytest.raises(TypeError, match="Expected 2 arguments"):
        to_function([m, angle], m * angle)(1)
    with pytest.raises(ValueError, match="must hold 2 values"):
        to_function([[m, angle]], m * angle)([1, 2, 3])
