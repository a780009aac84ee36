"""``solve_ode``: SciPy's steppers, with mass matrices, fixed steps, and failures in plain words."""

import inspect
import math
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import integrate

from . import arguments
from .events import Event, first_stop
from .fixed_step import Euler, FixedStep, RungeKutta4
from .mass import MassMatrix
from .rates import NOT_FINITE, UNSTABLE, Rates, require_callable
from .result import Solution, SolverError

METHODS = {
    "DOP853": integrate.DOP853,
    "RK45": integrate.RK45,
    "RK23": integrate.RK23,
    "LSODA": integrate.LSODA,
    "Radau": integrate.Radau,
    "BDF": integrate.BDF,
    "euler": Euler,
    "rk4": RungeKutta4,
}


def solve_ode(
    fun: Callable,
    t_span: ArrayLike,
    y0: ArrayLike,
    *,
    mass_matrix: ArrayLike | Callable | None = None,
    method: str | type = "DOP853",
    dt: float | None = None,
    t_eval: ArrayLike | None = None,
    events: Callable | list[Callable] | None = None,
    args: tuple | None = (),
    rtol: ArrayLike = 1e-9,
    atol: ArrayLike = 1e-11,
    dense_output: bool = False,
    vectorized: bool = False,
    **options: Any,
) -> Solution:
    """Solve M y' = fun(t, y) from y0. Called as ``scipy.integrate.solve_ivp`` is.

    Parameters
    ----------
    fun : ``fun(t, y, *args)`` returns the right-hand side, one number for each state.
    t_span : (start, end). It may run backwards.
    y0 : the state at the start.
    mass_matrix : M, as a matrix or as a function of ``(t, y, *args)``. The identity by default.
    method : "DOP853", "RK45", "RK23", "LSODA", "Radau" or "BDF", which choose their own steps;
        or "euler" or "rk4", which take steps of ``dt``. The last step lands on the end.
    t_eval : the times to report. By default, the end of every step.
    events : a function ``event(t, y, *args)``, or a list of them, whose zeros are wanted.
        As in SciPy, each may have ``terminal`` and ``direction`` attributes.
    args : further arguments for all of these functions.
    rtol, atol : the relative and absolute error allowed in one adaptive step.
    dense_output, vectorized, **options : as in SciPy (``max_step``, ``first_step``, ``jac``...).

    Returns
    -------
    A result with ``t``, ``y`` (states by times), ``t_events``, ``y_events``, ``sol``, ``nfev``,
    ``status`` (1 if an event ended the run, else 0) and ``message``.

    Raises
    ------
    SolverError : the run could not be finished. The message gives the time and the likely cause.
    ValueError, TypeError : an argument is wrong. The message names it.

    Examples
    --------
    >>> run = solve_ode(lambda t, y: -y, (0, 2), [1], mass_matrix=[[2]])
    >>> print(f"{run.y[0, -1]:.6f}")
    0.367879
    """
    start, end = arguments.time_span(t_span)
    state = arguments.vector("y0", y0)
    times = None if t_eval is None else arguments.output_times(t_eval, start, end)
    if not isinstance(args, tuple | list | np.ndarray | None):
        raise TypeError(f"args must be a tuple. For one value, write args=({args!r},).")
    args = () if args is None else tuple(args)
    require_callable("fun", fun, "t, y, *args", 2 + len(args))
    if callable(mass_matrix):
        require_callable("mass_matrix", mass_matrix, "t, y, *args", 2 + len(args))
    if mass_matrix is not None and options.get("jac") is not None:
        raise ValueError("jac cannot be used with mass_matrix. Leave it out, and it is estimated.")
    stepper_class, settings = _stepper(method, dt, rtol, atol, options, args)
    if vectorized:
        fun = _one_column_at_a_time(fun)

    with np.errstate(all="ignore"):  # a NaN is reported once, by SolverError, with its time
        mass = None if mass_matrix is None else MassMatrix(mass_matrix, args, start, state)
        rates = Rates(fun, args, mass, start, end)
        if not np.isfinite(rates(start, state.copy())).all():
            raise SolverError(start, NOT_FINITE)

        needs_each_step = events is not None or dense_output or options or mass
        if stepper_class is integrate.LSODA and times is not None and not needs_each_step:
            solution = _compiled_lsoda(
                Rates(fun, args, None, start, end), start, state, times, settings
            )
            if solution:
                return solution  # otherwise step through it below, to find what went wrong

        functions = events if isinstance(events, list | tuple) else [events] * (events is not None)
        watched = [Event(function, args, start, state) for function in functions]
        stepper = stepper_class(rates, start, state, end, **settings)
        solution = _march(stepper, rates, times, watched, dense_output)
    if events is not None:
        solution.t_events = [np.array(event.times) for event in watched]
        solution.y_events = [np.reshape(event.states, (-1, state.size)) for event in watched]
    return solution


def _one_column_at_a_time(fun: Callable) -> Callable:
    return lambda t, y, *args: np.ravel(fun(t, y[:, None], *args))


def _stepper(
    method: Any, dt: float | None, rtol: Any, atol: Any, options: dict, args: tuple
) -> tuple[type, dict]:
    """The class that takes the steps, and the settings to make it with."""
    stepper_class: Any = METHODS.get(method) if isinstance(method, str) else method
    if not (isinstance(stepper_class, type) and issubclass(stepper_class, integrate.OdeSolver)):
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    for name in options.keys() - inspect.signature(stepper_class).parameters.keys():
        raise TypeError(f"{name} is not an option of solve_ode with method={method!r}.")
    if issubclass(stepper_class, FixedStep):
        if dt is None:
            raise ValueError(f"method={method!r} takes fixed steps, so it needs dt.")
        return stepper_class, {"dt": dt}
    if dt is not None:
        raise ValueError(
            f'dt is for "euler" and "rk4"; method={method!r} chooses its own steps. '
            "For output at even times, use t_eval."
        )
    if (arguments.real_array("rtol", rtol) <= 0).any():
        raise ValueError(f"rtol must be positive, not {rtol}.")
    if (arguments.real_array("atol", atol) < 0).any():
        raise ValueError(f"atol must be zero or positive, not {atol}.")
    settings = {"rtol": rtol, "atol": atol, **options}
    if callable(jac := options.get("jac")):
        settings["jac"] = lambda t, y: jac(t, y, *args)
    return stepper_class, settings


def _compiled_lsoda(
    rates: Rates, start: float, y0: np.ndarray, times: np.ndarray, tolerances: dict
) -> Solution | None:
    """LSODA with its loop in compiled code, which is what makes sliders quick. None if it fails."""
    if np.ndim(rates.fun(start, y0.copy(), *rates.args)) != 1 or times[-1] <= start:
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("error", integrate.ODEintWarning)
        try:
            y, log = integrate.odeint(
                rates.unchecked,
                y0,
                np.append(start, times),
                tfirst=True,
                tcrit=times[-1:],
                mxstep=20_000,
                full_output=True,
                **tolerances,
            )
        except (integrate.ODEintWarning, SolverError, ArithmeticError):
            return None
    # At a pole, odeint can report success without having reached the end.
    finished = times[-1] - log["tcur"][-1] <= 1e-9 * (times[-1] - start) and np.isfinite(y).all()
    return Solution(times, y[1:].T, rates.calls) if finished else None


def _step(stepper: Any, rates: Rates) -> None:
    t, y = stepper.t, stepper.y
    rates.gave_nan = False
    try:
        stepper.step()
    except ValueError as error:
        if rates.gave_nan:  # the implicit methods refuse a Jacobian with NaN in it
            raise rates.failure(t, y) from error
        raise
    if not math.isfinite(sum(stepper.y.tolist())):
        fixed = isinstance(stepper, FixedStep)
        raise SolverError(t, f"{NOT_FINITE} {UNSTABLE}" if fixed else NOT_FINITE)
    if stepper.status == "failed" or (stepper.t == t and stepper.status == "running"):
        raise rates.failure(t, y)


def _march(
    stepper: Any, rates: Rates, t_eval: np.ndarray | None, events: list[Event], dense: bool
) -> Solution:
    """Take every step, and gather what was asked for on the way."""
    direction = stepper.direction
    joints, pieces = [stepper.t], []
    states = [stepper.y.copy()] if t_eval is None else []
    ahead = None if t_eval is None else direction * t_eval
    stop = None
    while stepper.status == "running" and stop is None:
        _step(stepper, rates)
        path = cache(stepper.dense_output)  # DOP853 pays three more evaluations for it
        if rates.mass:
            rates.mass.check_step(stepper.t_old, stepper.t, stepper.y, path)
        if events and stepper.t != stepper.t_old:
            stop = first_stop(events, stepper.t_old, stepper.t, path())
        t = stepper.t if stop is None else stop
        if t != joints[-1]:
            joints.append(t)
            if dense:
                pieces.append(path())
            if t_eval is None:
                states.append(stepper.y.copy() if stop is None else path()(t))
        if ahead is not None and len(states) < len(ahead) and ahead[len(states)] <= direction * t:
            due = ahead[len(states) : ahead.searchsorted(direction * t, side="right")]
            states.extend(path()(direction * due).T)

    times = np.array(joints) if t_eval is None else t_eval[: len(states)]
    solution = Solution(times, np.reshape(states, (-1, stepper.n)).T, rates.calls)
    if pieces:
        solution.sol = integrate.OdeSolution(joints, pieces)
    if stop is not None:
        solution.status, solution.message = 1, f"An event ended the run at t = {stop:.6g}."
    return solution
