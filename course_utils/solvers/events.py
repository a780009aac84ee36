"""Finding where event functions cross zero, even twice within one step.

Comparing signs at the two ends of a step misses a pair of crossings. So we fit a Chebyshev
polynomial to the event function along the step, and also look at that polynomial's turning
points: between two crossings there is always one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev
from scipy.optimize import brentq

from .arguments import returned_vector
from .rates import require_callable
from .result import SolverError

DEGREE = 8
NODES = chebyshev.chebpts2(DEGREE + 1)
VALUES_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(NODES, DEGREE))
MOST_HALVINGS = 8


class Event:
    """One event function, with SciPy's ``terminal`` and ``direction``, and what it has found."""

    def __init__(self, function: Any, args: tuple, t0: float, y0: np.ndarray) -> None:
        require_callable("events", function, "t, y, *args", 2 + len(args))
        self._function, self._args = function, args
        self._direction = np.sign(getattr(function, "direction", 0))
        self._stop_after = int(getattr(function, "terminal", None) or 0)
        first = returned_vector("an event function", function(t0, y0, *args), 1)[0]
        self._last_value = first
        self._at_start = True
        self.times: list[float] = []
        self.states: list[np.ndarray] = []

    def record(self, t: float, y: np.ndarray) -> bool:
        """Keep a crossing, and say whether it ends the run."""
        self.times.append(t)
        self.states.append(y)
        return len(self.times) == self._stop_after

    def crossings(self, t_old: float, t_new: float, y_at: Callable) -> list[float]:
        times, values = self._samples(t_old, t_new, y_at, MOST_HALVINGS)
        values[0] = self._last_value  # so that a crossing at a joint counts once
        found = []
        for i in range(len(times) - 1):
            before, after = values[i], values[i + 1]
            leaves_zero_at_start = self._at_start and before == 0 and after != 0
            crosses = before < 0 <= after or before > 0 >= after or leaves_zero_at_start
            if crosses and self._direction * (after - before) >= 0:
                found.append(self._root(times[i], times[i + 1], before, after, y_at))
            self._at_start = False
        self._last_value = values[-1]
        return found

    def _value(self, t: float, y: np.ndarray) -> float:
        value = self._function(t, y, *self._args)
        return value if isinstance(value, float) else np.asarray(value, dtype=float).item()

    def _root(self, a: float, b: float, before: float, after: float, y_at: Callable) -> float:
        known = {a: before, b: after}
        return brentq(
            lambda t: known[t] if t in known else self._value(t, y_at(t)), a, b, xtol=1e-15
        )

    def _samples(self, a: float, b: float, y_at: Callable, halvings: int) -> tuple[list, list]:
        """Times from a to b, and the values there, with at most one crossing between neighbours."""
        times = a + (NODES + 1) / 2 * (b - a)
        times[-1] = b
        values = [self._value(t, y) for t, y in zip(times.tolist(), y_at(times).T, strict=True)]
        series = VALUES_TO_COEFFICIENTS @ values
        sizes = np.abs(series)
        if not np.isfinite(sizes.sum()):
            raise SolverError(a, "an event function gave NaN or infinity.")
        if sizes[0] >= 2 * sizes[1:].sum():  # the polynomial stays well away from zero
            return [a, b], [values[0], values[-1]]
        if halvings and sizes[-2:].sum() > 1e-4 * sizes.sum():  # too wiggly for this degree
            first = self._samples(a, (a + b) / 2, y_at, halvings - 1)
            second = self._samples((a + b) / 2, b, y_at, halvings - 1)
            return first[0] + second[0][1:], first[1] + second[1][1:]

        samples = dict(zip(times.tolist(), values, strict=True))
        slope = chebyshev.chebtrim(chebyshev.chebder(series), 1e-13 * sizes.sum())
        for turn in chebyshev.chebroots(slope):
            if abs(turn.imag) < 1e-6 and abs(turn.real) < 1:
                t = a + (turn.real + 1) / 2 * (b - a)
                samples[t] = self._value(t, y_at(t))
        in_order = sorted(samples, reverse=bool(b < a))
        return in_order, [samples[t] for t in in_order]


def first_stop(events: list[Event], t_old: float, t_new: float, y_at: Callable) -> float | None:
    """Record one step's crossings in order, up to one that ends the run. Return its time."""
    found = [(t, event) for event in events for t in event.crossings(t_old, t_new, y_at)]
    for t, event in sorted(found, key=lambda crossing: abs(crossing[0] - t_old)):
        if event.record(t, y_at(t)):
            return t
    return None
