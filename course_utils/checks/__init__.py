"""Self-checks: each says whether an answer is right and, if it can, which mistake was made."""

from . import (  # noqa: F401  (importing a group registers its checks)
    baton,
    bench,
    bungee,
    convergence,
    disk,
    elastic,
    linkages,
    rotations,
    runge_kutta,
    spring,
    stepping,
)
from .registry import check, hint

__all__ = ["check", "hint"]
