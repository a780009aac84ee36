"""``fit_oscillation``: the period of a record, with its uncertainty."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft
from scipy.optimize import least_squares

LEAST_POINTS = 10
NO_OSCILLATION = "The record shows no oscillation"


@dataclass(frozen=True, repr=False)
class Oscillation:
    """x = offset + amplitude exp(-damping s) cos(2π s / period - phase), where s = t - start.

    Call it with times to get that curve. The errors are one standard deviation.
    """

    period: float
    period_error: float
    damping: float
    damping_error: float
    amplitude: float
    phase: float
    offset: float
    start: float

    def __call__(self, t: ArrayLike) -> np.ndarray:
        s = np.asarray(t, dtype=float) - self.start
        wave = np.cos(2 * np.pi * s / self.period - self.phase)
        return self.offset + self.amplitude * np.exp(-self.damping * s) * wave

    def __repr__(self) -> str:
        return (
            f"<Oscillation: period {self.period:.6g} ± {self.period_error:.2g}, "
            f"damping {self.damping:.3g} ± {self.damping_error:.2g}>"
        )


def fit_oscillation(t: ArrayLike, x: ArrayLike) -> Oscillation:
    """Fit a decaying cosine to a record. It needs no starting guess.

    The times may be uneven, with gaps. Pairs with an empty (NaN) cell are left out. A record with
    no oscillation, or less than about a cycle and a half, raises ``ValueError``.

    Returns
    -------
    A result with ``period``, ``damping`` (the amplitude falls as exp(-damping t)), their one-sigma
    ``period_error`` and ``damping_error``, and ``amplitude``, ``phase`` and ``offset`` at the time
    ``start``. Call it with times to get the fitted curve. The errors come from the scatter, and
    know nothing of a clock that runs slow or a period that drifts.

    Examples
    --------
    >>> t = np.linspace(0, 10, 200)
    >>> round(fit_oscillation(t, 3 + np.exp(-t / 5) * np.sin(4 * t)).period, 4)
    1.5708
    """
    times, values = _record(t, x)
    span, middle, size = times[-1] - times[0], values.mean(), values.std()
    s, y = (times - times[0]) / span, (values - middle) / size  # so that units do not matter
    fits = [_fit_from(omega, s, y) for omega in _strongest_frequencies(s, y)]
    best = min(fits, key=lambda fit: fit.cost)
    omega, decay, cosine, sine, offset = best.x
    if omega < 0:
        omega, sine = -omega, -sine

    # Neighbouring residuals that resemble each other are not independent evidence.
    misfit = max(2 * best.cost, 1e-28)
    likeness = min(best.fun[1:] @ best.fun[:-1] / misfit, 1 - 1e-9)
    repetition = (1 + likeness) / (1 - likeness) if likeness > 2 / math.sqrt(len(s)) else 1
    cycles = omega / math.tau / max(1, abs(decay) / 4)  # those that are large enough to be seen
    evidence = min(len(s) - 5, max(len(s) / repetition, 4 * cycles))
    drift = y - np.polynomial.Polynomial.fit(s, y, 3)(s)
    if cycles < 1.2 or evidence * math.log(max(drift @ drift, 1e-28) / misfit) < 20 + 2 * math.log(
        len(s)
    ):
        raise ValueError(
            f"{NO_OSCILLATION} that stands out from its noise and drift. Is it the right column? "
            "Choose a stretch in which the motion is free, and has a few cycles."
        )
    spread = np.sqrt(
        np.diag(np.linalg.pinv(best.jac.T @ best.jac)) * misfit / (len(s) - 5) * repetition
    )
    period = math.tau * span / omega
    found = [period, period * spread[0] / omega, decay / span, spread[1] / span]
    found += [size * math.hypot(cosine, sine), math.atan2(sine, cosine), middle + size * offset]
    return Oscillation(*map(float, [*found, times[0]]))


def _record(t: ArrayLike, x: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    try:
        times, values = np.asarray(t, dtype=float), np.asarray(x, dtype=float)
    except (TypeError, ValueError):
        raise TypeError("t and x must each be a column of numbers.") from None
    if times.ndim != 1 or values.shape != times.shape:
        raise ValueError(
            f"t and x must be columns of one length, not {times.shape} and {values.shape}."
        )
    if np.isinf(times).any() or np.isinf(values).any():
        raise ValueError("t or x holds infinity.")
    kept = np.flatnonzero(~np.isnan(times + values))
    kept = kept[np.argsort(times[kept], kind="stable")]
    times, values = times[kept], values[kept]
    if len(np.unique(times)) < LEAST_POINTS:
        raise ValueError(
            f"A fit needs at least {LEAST_POINTS} different times, and t has "
            f"{len(np.unique(times))}."
        )
    if np.ptp(values) <= 1e-14 * abs(values).max():
        raise ValueError(f"{NO_OSCILLATION}: x never changes.")
    return times, values


def _strongest_frequencies(s: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The highest peaks of the spectrum. A gap splits the true peak, so several are tried."""
    step = max(np.median(np.diff(np.unique(s))), 1 / (50 * len(s)))
    bins = np.bincount(np.round(2 * s / step).astype(int), weights=y)
    length = fft.next_fast_len(4 * len(bins), real=True)
    power = abs(fft.rfft(bins, length))[: length // 4 + 2]  # up to two points a cycle
    peaks = 1 + np.flatnonzero((power[1:-1] >= power[:-2]) & (power[1:-1] >= power[2:]))
    peaks = peaks[np.argsort(-power[peaks])[:4]] if len(peaks) else np.array([1])
    return math.tau * peaks[power[peaks] >= 0.6 * power[peaks[0]]] / (length * step / 2)


def _fit_from(omega: float, s: np.ndarray, y: np.ndarray) -> Any:
    def basis(omega: float, decay: float) -> np.ndarray:
        envelope = np.exp(np.minimum(-decay * s, 50))
        return np.array([envelope * np.cos(omega * s), envelope * np.sin(omega * s), 1 + 0 * s])

    def slopes(p: np.ndarray) -> np.ndarray:
        cos, sin, one = basis(p[0], p[1])
        return np.transpose(
            [s * (p[3] * cos - p[2] * sin), -s * (p[2] * cos + p[3] * sin), cos, sin, one]
        )

    def residuals(p: np.ndarray) -> np.ndarray:
        return p[2:] @ basis(p[0], p[1]) - y

    starts = [
        np.array([omega, decay, *np.linalg.lstsq(basis(omega, decay).T, y)[0]])
        for decay in (0, 4, omega / 10)
    ]
    start = min(starts, key=lambda p: (residuals(p) ** 2).sum())
    return least_squares(residuals, start, slopes, method="lm", max_nfev=60, ftol=1e-12, xtol=1e-12)
