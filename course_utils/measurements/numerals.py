"""Numbers as people write them: with a decimal point or a decimal comma, and in thousands."""

import re
from typing import Any

SPACES = " \u00a0\u202f\u2009'’"  # these group thousands in any language


def _pattern(decimal: str, grouping: str) -> re.Pattern:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping}{SPACES}][0-9]{{3}})+)"
    return re.compile(
        rf"[-+−]?(?:{whole}(?:[{decimal}][0-9]+|\.)?|[{decimal}][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    )


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + SPACES),
    ",": str.maketrans("−,", "-.", "." + SPACES),
}
TWO_FACED = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # a little over one, or a thousand?


def marks(cell: Any) -> list[str]:
    """The decimal marks with which the cell is a number. A workbook's own numbers need none."""
    if not isinstance(cell, str):
        return [".", ","]
    return [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell)]


def value(cell: str, decimal: str) -> float:
    return float(cell.translate(TO_PYTHON[decimal]))
