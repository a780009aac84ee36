"""How a judge refuses an answer; what ``check`` and ``hint`` return; and how that looks."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


class Wrong(Exception):
    """Raise this in a check to refuse an answer. The message is for the student.

    Examples
    --------
    >>> from course_utils import check, exercise
    >>> @exercise("example.even", "Halve it.", "Is anything left over?", "Try 2.")
    ... def even(answer):
    ...     if answer % 2:
    ...         raise Wrong(f"{answer} is odd.")
    ...     return "It halves."
    >>> check("example.even", 7)
    ✗ Not yet. 7 is odd.
    """


class NotAttempted(Exception):
    """The answer is still the stub."""


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {joiner} {last}" if first else last


def sentence(words: str) -> str:
    """With a capital, if it begins with a word and not with a symbol."""
    return re.sub(r"^(?!sin|cos|arc)([a-z]{3,}|an?|in)(?= )", lambda word: word[0].title(), words)


def _panel(colour: str, heading: str, message: str) -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(message, quote=False))
    style = f"border-left: 5px solid {colour}; padding: 0.4em 0.8em"
    return f'<div data-course-feedback style="{style}"><b>{heading}</b> {text}</div>'


@dataclass(frozen=True, repr=False)
class Feedback:
    """True only if the answer passed."""

    passed: bool
    message: str
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> "Feedback":
        """Raise AssertionError unless the answer passed. Tests and marking rely on this."""
        if not self.passed:
            raise AssertionError(self.message)
        return self

    def _heading(self) -> tuple[str, str]:
        if self.passed:
            return "#009E73", "✓ Right."
        return ("#D55E00", "✗ Not yet.") if self.attempted else ("#999999", "○")

    def __repr__(self) -> str:
        return f"{self._heading()[1]} {self.message}"

    def _repr_html_(self) -> str:
        return _panel(*self._heading(), self.message)


@dataclass(frozen=True, repr=False)
class DrawnFeedback(Feedback):
    """With a picture of the answer, which is drawn only if it is shown."""

    draw: Any = None

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self.draw())
        display(Feedback(self.passed, self.message))


@dataclass(frozen=True, repr=False)
class Hint:
    heading: str
    message: str

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return _panel("#0072B2", self.heading, self.message)
