import numpy as np
import pytest
import sympy as sp
from sympy.physics.mechanics import dynamicsymbols

from course_utils import check, exercise, judge_expression, random_cases, use

CASES = random_cases(
    m1=(1, 2), L=(1, 3), g=(3, 15), theta=(-3, 3), theta_dot=(-3, 3), theta_ddot=(-5, 5)
)
m, L, g = sp.symbols("m_1 L g", positive=True)
theta, t = dynamicsymbols("theta"), dynamicsymbols._t
bob = L * sp.Matrix([sp.sin(theta), -sp.cos(theta)])
T = m * bob.diff(t).dot(bob.diff(t)) / 2


@exercise("test.kinetic", "One.", "Two.", "Three.")
@judge_expression(CASES, moving="theta")
def kinetic(m1, L, theta, theta_dot):
    speed = L * theta_dot
    return m1 * speed**2 / 2


@exercise("test.equation", "One.", "Two.", "Three.")
@judge_expression(CASES, moving="theta", zero_for="theta_ddot")
def equation(m1, L, g, theta, theta_ddot):
    gravity_term = m1 * g * L * np.sin(theta)
    return m1 * L**2 * theta_ddot + gravity_term


@exercise("test.position", "One.", "Two.", "Three.")
@judge_expression(CASES, names="x, y")
def position(L, theta):
    return L * np.sin(theta), -L * np.cos(theta)


@pytest.fixture(autouse=True)
def never_simplified(monkeypatch):
    monkeypatch.setattr(sp, "simplify", None)
    monkeypatch.setattr(sp.Expr, "simplify", None)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("kinetic", T),
        ("kinetic", sp.Matrix([T])),
        ("kinetic", sp.sympify("0.5 * m1 * (L * theta_dot)**2")),
        ("kinetic", m * sp.Derivative(L * theta, t) ** 2 / 2),
        ("equation", sp.Eq(theta.diff(t, 2), -g / L * sp.sin(theta))),
        ("equation", T.diff(theta.diff(t)).diff(t) - (T - m * g * bob[1]).diff(theta)),
        ("position", bob),
        ("position", bob.T),
        ("position", tuple(bob)),
    ],
)
def test_any_equivalent_form_passes(name, answer):
    assert check(f"test.{name}", answer).passed


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("kinetic", 2 * T, "twice"),
        ("kinetic", T / L, "units are wrong"),
        ("kinetic", T * sp.Symbol("l"), "has `l` in it"),
        ("kinetic", T + theta.diff(t, 2), "has `theta_ddot` in it"),
        ("kinetic", T + L * sp.cos(theta), "depends on `theta`, and should not"),
        ("kinetic", sp.Eq(T, 0), "not an equation"),
        ("kinetic", "m * L", "Give a SymPy expression"),
        ("kinetic", lambda: T, "Give a SymPy expression"),
        ("equation", sp.Eq(L * theta.diff(t, 2), g * sp.sin(theta)), "gravity term has the wrong"),
        ("equation", g * sp.sin(theta), "should have `theta_ddot`"),
        ("equation", theta.diff(t, 2) == -g, "sp.Eq"),
        ("position", bob[::-1], "wrong order"),
        ("position", bob[0], "one number"),
    ],
)
def test_a_mistake_is_named(name, answer, words):
    feedback = check(f"test.{name}", answer)
    assert not feedback and words in feedback.message


def test_use_gives_the_same_symbols_whoever_wrote_the_answer():
    check("test.kinetic", ...)
    courses = use("test.kinetic")
    assert check("test.kinetic", sp.sympify("m_1 * L**2 * thetadot**2 / 2"))
    assert use("test.kinetic") == courses and courses.has(theta.diff(t))
