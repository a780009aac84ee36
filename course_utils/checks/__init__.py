"""Self-checks: each says whether an answer is right and, if it can, which mistake was made."""

from . import baton, bungee, convergence, elastic, spring, stepping  # noqa: F401  (importing a group registers its checks)
from .registry import check, hint

__all__ = ["check", "hint"]
