"""What ``check`` and ``hint`` return, and how it looks in a notebook."""

import html
import re
from dataclasses import dataclass


def _panel(colour: str, heading: str, message: str) -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(message, quote=False))
    return (
        f'<div data-course-feedback style="border-left: 5px solid {colour}; padding: 0.4em 0.8em">'
        f"<b>{heading}</b> {text}</div>"
    )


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
class Hint:
    heading: str
    message: str

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return _panel("#0072B2", self.heading, self.message)
