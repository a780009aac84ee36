"""Forward Euler and classical Runge-Kutta, in the shape of SciPy's steppers."""

from collections.abc import Callable

import numpy as np
from scipy.integrate import DenseOutput, OdeSolver

from .arguments import step_times


class FixedStep(OdeSolver):
    t: float
    y: np.ndarray

    def __init__(self, fun: Callable, t0: float, y0: np.ndarray, t_bound: float, dt: float) -> None:
        super().__init__(fun, t0, y0, t_bound, vectorized=False)
        self.rates = fun
        self._times = iter(step_times(t0, t_bound, dt)[1:].tolist())
        self.slope = fun(t0, y0)

    def mean_slope(self, dt: float) -> np.ndarray:
        raise NotImplementedError

    def _step_impl(self) -> tuple[bool, None]:
        t_new = next(self._times)
        dt = t_new - self.t
        self.y_old, self.slope_old = self.y, self.slope
        self.y = self.y + dt * self.mean_slope(dt)
        self.t = t_new
        self.slope = self.rates(self.t, self.y)
        return True, None

    def _dense_output_impl(self) -> DenseOutput:
        return Cubic(self.t_old, self.t, self.y_old, self.y, self.slope_old, self.slope)


class Euler(FixedStep):
    def mean_slope(self, dt: float) -> np.ndarray:
        return self.slope


class RungeKutta4(FixedStep):
    def mean_slope(self, dt: float) -> np.ndarray:
        t, y, k1 = self.t, self.y, self.slope
        k2 = self.rates(t + dt / 2, y + dt / 2 * k1)
        k3 = self.rates(t + dt / 2, y + dt / 2 * k2)
        k4 = self.rates(t + dt, y + dt * k3)
        return (k1 + 2 * k2 + 2 * k3 + k4) / 6


class Cubic(DenseOutput):
    """The cubic that has a step's values and slopes at both ends: as accurate as RK4 itself."""

    def __init__(
        self,
        t_old: float,
        t: float,
        y_old: np.ndarray,
        y: np.ndarray,
        slope_old: np.ndarray,
        slope: np.ndarray,
    ) -> None:
        super().__init__(t_old, t)
        self._ends = np.array([y_old, y, (t - t_old) * slope_old, (t - t_old) * slope]).T

    def _call_impl(self, t: np.ndarray) -> np.ndarray:
        s = (t - self.t_old) / (self.t - self.t_old)
        r = 1 - s
        return self._ends @ [r * r * (1 + 2 * s), s * s * (1 + 2 * r), s * r * r, -s * s * r]
