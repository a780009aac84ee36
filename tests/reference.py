"""Comparing a model with states that were calculated independently."""

from numpy.testing import assert_allclose

TIGHT = {"rtol": 1e-11, "atol": 1e-11}


def assert_follows(model, state0, states):
    """``states`` maps a time to the state then."""
    for options, tolerance in ((TIGHT, 1e-6), ({}, 1e-3)):
        run = model.simulate(state0, list(states), **options)
        assert_allclose(run.t, list(states))
        assert_allclose(run.y.T, list(states.values()), rtol=0, atol=tolerance)
