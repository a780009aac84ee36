"""Tools for judges: running a student's code safely, and telling known mistakes apart."""

import copy
import inspect
import io
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np


class Wrong(Exception):
    """The answer is wrong. The message is for the student."""


class NotAttempted(Exception):
    """The answer is still the stub."""


def require_attempt(answer: Any) -> None:
    parts = list(answer) if isinstance(answer, tuple | list) else [answer]
    blank = [part is ... or part is None for part in parts]
    if all(blank):
        raise NotAttempted
    if any(blank):
        raise Wrong(f"Part {blank.index(True) + 1} of {len(parts)} is not attempted yet.")


def parts(answer: Any, *names: str) -> Sequence:
    is_sequence = isinstance(answer, tuple | list) or getattr(answer, "ndim", 0) == 1
    if not is_sequence or len(answer) != len(names):
        raise Wrong(f"Give {len(names)} things, in this order: `({', '.join(names)})`.")
    return answer


def numbers(value: Any, what: str, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """``value`` as finite floats. Extra axes of length one, as in a column, are forgiven."""
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "iufO" or any(item is None for item in array.flat):
            raise TypeError
        array = array.astype(float)
    except Exception:
        raise Wrong(f"{what} should be made of real numbers, but is `{value!r:.80}`.") from None
    if shape is not None and array.shape != shape:
        if array.squeeze().shape != shape:
            wanted = f"have shape {shape}" if shape else "be one number"
            raise Wrong(f"{what} should {wanted}, but has shape {array.shape}.")
        array = array.squeeze()
    if not np.isfinite(array).all():
        raise Wrong(f"{what} holds NaN or infinity. Is something divided by zero?")
    return array


def call(function: Any, usage: str, *values: Any) -> Any:
    """Call a student's function. ``usage``, such as "f(t, y)", says how it should be callable."""
    if not callable(function):
        raise Wrong(f"Give the function itself, `{usage.split('(')[0]}`, without calling it.")
    try:
        inspect.signature(function).bind(*values)
    except TypeError:
        raise Wrong(f"Your function should take its arguments as in `{usage}`.") from None
    except ValueError:
        pass  # a compiled function, with no signature to read
    copies = [copy.copy(v) if isinstance(v, np.ndarray | list) else v for v in values]
    try:
        # Many trial calls would bury the verdict under the student's own prints.
        # And under nbgrader, anything on stderr, even a warning, would score zero.
        sink = io.StringIO()
        with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            result = function(*copies)
    except NotImplementedError:
        raise NotAttempted from None
    except Wrong:
        raise
    except (Exception, SystemExit) as error:
        raise Wrong(_quote(error)) from None
    if result is ... or (result is None and _is_empty(function)):
        raise NotAttempted
    if result is None:
        raise Wrong(f"`{usage}` returned nothing. Is its `return` missing?")
    return result


def _is_empty(function: Any) -> bool:
    """Whether the body is only ``pass``, ``...`` or a docstring."""
    code = getattr(function, "__code__", None)
    return code is not None and len(code.co_code) <= 8 and not code.co_names


def _quote(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    said = f"Your code raised `{type(error).__name__}: {error}`"
    if not frames:
        return said + "."
    own = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{said} at line {own.lineno}" + (f": `{own.line}`" if own.line else ".")


def close(a: Any, b: Any, rtol: float = 1e-7) -> bool:
    """Equal to within ``rtol`` of the largest entry of ``b``."""
    return bool(np.abs(np.subtract(a, b)).max() <= rtol * np.abs(b).max() + 1e-12)


def random_cases(**ranges: Any) -> list[dict[str, Any]]:
    """The same random values on every run, for each ``name=(low, high)``."""
    generator = np.random.default_rng(2718)
    return [{k: generator.uniform(*r) for k, r in ranges.items()} for _ in range(12)]


def judge_number(
    answer: Any,
    right: float,
    mistakes: Mapping[str, float],
    otherwise: str,
    *,
    rtol: float = 2e-3,
    what: str = "Your answer",
) -> None:
    """Raise Wrong unless the answer is right. The default tolerance suits four figures."""
    value = numbers(answer, what, ())
    if close(value, right, rtol):
        return
    for diagnosis, mistaken in mistakes.items():
        if close(value, mistaken, rtol):
            raise Wrong(diagnosis)
    if close(value, right, 0.02):
        raise Wrong(f"{what} is within 2%, but not close enough. Keep more figures as you work.")
    raise Wrong(otherwise)


def judge_function(
    answer: Any,
    usage: str,
    cases: Iterable[Mapping[str, Any]],
    right: Callable,
    mistakes: Mapping[str, Callable],
    otherwise: str,
    *,
    names: Sequence[str] = (),
    tidy: Callable = np.asarray,
) -> None:
    """Raise Wrong unless ``answer`` agrees with ``right`` in every case.

    A case gives the arguments in order. ``names`` names the values that are returned, and
    ``tidy`` brings them to one form where several are valid.
    """
    trials = [list(case.values()) for case in cases]
    expected = [np.asarray(right(*trial), dtype=float) for trial in trials]
    got = [
        tidy(numbers(call(answer, usage, *trial), f"What `{usage}` returns", wanted.shape))
        for trial, wanted in zip(trials, expected, strict=True)
    ]
    if all(map(close, got, expected)):
        return
    for diagnosis, mistaken in mistakes.items():
        if all(close(value, mistaken(*trial)) for value, trial in zip(got, trials, strict=True)):
            raise Wrong(diagnosis.strip())
    good = [n for i, n in enumerate(names) if close(np.array(got)[:, i], np.array(expected)[:, i])]
    if good:
        bad = [name for name in names if name not in good]
        otherwise = f"Right: {', '.join(good)}. Wrong: {', '.join(bad)}. {otherwise}"
    raise Wrong(otherwise)
