"""``read_measurements``: a table of numbers from a file, with nothing dropped or guessed."""

import math
import os
import re
from array import array
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from . import numerals
from .files import SAMPLE, Rows, open_rows
from .headings import names_and_units

PLAIN = {".": re.compile(r"[-+0-9.eE]*"), ",": re.compile(r"[-+0-9,eE]*")}
MISTYPED = re.compile(r"[-+]?\w?\d*[.,]\w?\d+\S?|[-+]?\d+[.,]+\w?")  # nearly a number


def read_measurements(
    path: str | os.PathLike,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    missing: Collection[str] = (),
    skip_columns: Collection[int] = (),
    first_line: int | None = None,
    last_line: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a table of numbers from a text file or an .xlsx workbook, of up to 200 MB.

    The layout is worked out from the file. Where it cannot be, a ``ValueError`` names the line,
    the cause, and which of these arguments settles it.

    Parameters
    ----------
    separator : the character between cells. " " means any run of spaces.
    decimal : "." or ",". The other may then group thousands.
    missing : words that stand for an empty cell, such as ["n/a"].
    skip_columns : columns to leave out, counting from 1.
    first_line, last_line : where the numbers begin and end, counting from 1.
    sheet : the name of a workbook's sheet.
    encoding : needed only for text that is not UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    The file's columns in order, without the wholly empty ones. Numbers are never rescaled, and
    empty cells are NaN. ``attrs["units"]`` maps a column's name to the unit in its heading.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "drop.csv")
    ...     _ = path.write_text("t (s);y (cm)\\n0,0;12,5\\n0,1;7,6")
    ...     table = read_measurements(path)
    >>> table.to_numpy().tolist(), list(table.attrs["units"].values())
    ([[0.0, 12.5], [0.1, 7.6]], ['s', 'cm'])
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        raise ValueError(f"separator must be one character, not {separator!r}.")
    file = Path(path).expanduser()
    if not file.exists():
        raise FileNotFoundError(f"There is no file {file.name} in {file.resolve().parent}.")
    blanks = {"NaN", "nan", *([missing] if isinstance(missing, str) else missing)}
    try:
        everything, separator = open_rows(file, separator, encoding, sheet)

        def rows() -> Iterator[tuple[int, list]]:
            for line, cells in everything():
                if last_line is not None and line > last_line:
                    return
                if skip_columns or not blanks.isdisjoint(cells):
                    cells = [
                        "" if c in blanks or i in skip_columns else c
                        for i, c in enumerate(cells, 1)
                    ]
                if cells.count("") < len(cells):
                    yield line, cells

        start = first_line or _first_line(rows)

        def body() -> Iterator[tuple[int, list]]:
            return (row for row in rows() if row[0] >= start and not _is_comment(row[1]))

        values = _numbers(body(), decimal or _decimal_mark(body), bool(decimal), separator == " ")
        used = np.flatnonzero(~np.isnan(values).all(axis=0)).tolist()
        if not used:
            raise ValueError("it holds no numbers.")
        above = [
            [c if isinstance(c, str) else f"{c:g}" for c in cells]
            for line, cells in islice(rows(), SAMPLE)
            if line < start
        ]
    except ValueError as error:
        raise ValueError(f"Cannot read {file.name}: {error}") from None
    names, units = names_and_units(above, used, separator == " ")
    table = pd.DataFrame(values[:, used], columns=names)
    table.attrs["units"] = units
    return table


def _is_comment(cells: list) -> bool:
    return (
        isinstance(cells[0], str) and cells[0].startswith("#") and cells[0][1:2] in ("", " ", "#")
    )


def _first_line(rows: Rows) -> int:
    """Find a row of numbers, and go back from it, so that a mistyped row is never a heading."""
    sample = [
        (n, [c for c in cells if c != ""])
        for n, cells in islice(rows(), SAMPLE)
        if not _is_comment(cells)
    ]
    counts = [sum(bool(numerals.marks(cell)) for cell in cells) for _, cells in sample]
    if not any(counts):
        where = next(
            (
                f" Line {n} has {cells[0]!r}."
                for n, cells in sample[1:]
                if str(cells[0])[0].isdigit()
            ),
            "",
        )
        raise ValueError(
            f"it holds no numbers.{where} Units belong in the heading. If the cells are "
            "split in an unusual way, give separator=."
        )
    first = max(
        range(len(sample)), key=lambda i: (counts[i] == len(sample[i][1]), min(counts[i], 2))
    )

    def is_data(i: int) -> bool:
        cells = sample[i][1]
        if len(cells) > len(sample[i + 1][1]) and 2 * counts[i] < len(cells):
            return False  # a title, out of which the spaces have cut a number
        return counts[i] > 0 or all(MISTYPED.fullmatch(cell) for cell in cells)

    while first and is_data(first - 1):
        first -= 1
    return sample[first][0]


def _decimal_mark(body: Rows) -> str:
    doubt = None
    for line, cells in body():
        for cell in cells:
            if isinstance(cell, str) and ("," in cell or "." in cell):
                possible = numerals.marks(cell)
                if len(possible) == 1:
                    return possible[0]
                if possible and "," in cell:
                    doubt = doubt or _two_faced(line, cell)
    if doubt:
        raise doubt
    return "."


def _two_faced(line: int, cell: str) -> ValueError:
    readings = [f'decimal="{mark}" for {numerals.value(cell, mark):g}' for mark in ",."]
    return ValueError(
        f"line {line}: {cell} can be read in two ways. Pass {', or '.join(readings)}."
    )


def _numbers(
    body: Iterator[tuple[int, list]], decimal: str, was_told: bool, spaced: bool
) -> np.ndarray:
    values, widths, is_plain = array("d"), array("q"), PLAIN[decimal].fullmatch
    for line, cells in body:
        if spaced and widths and len(cells) != widths[0]:
            raise ValueError(
                f"line {line} has {len(cells)} cells, and those above have {widths[0]}. With only "
                "spaces between them, a gap cannot be placed. Write NaN in it, or pass "
                f"last_line={line - 1}."
            )
        try:
            if not is_plain("".join(cells)):
                raise TypeError
            row = [float(cell.replace(",", ".") or "nan") for cell in cells]
        except (TypeError, ValueError):
            row = [_number(cell, line, i, decimal, was_told) for i, cell in enumerate(cells, 1)]
        if math.inf in row or -math.inf in row:
            raise ValueError(
                f"line {line} has a number too large to hold. Mend it, or list it in missing=."
            )
        values.extend(row)
        widths.append(len(row))

    lengths = np.array(widths)
    if len(lengths) * lengths.max(initial=0) > 20 * len(values) + 10**6:
        raise ValueError(
            "one line has far more cells than the rest. Leave it out, with "
            "first_line= or last_line=."
        )
    filled = np.arange(lengths.max(initial=0)) < lengths[:, None]
    table = np.full(filled.shape, np.nan)
    table[filled] = values
    return table


def _number(cell: str | float, line: int, column: int, decimal: str, was_told: bool) -> float:
    if not isinstance(cell, str):
        return cell
    if not cell:
        return math.nan
    possible = numerals.marks(cell)
    if decimal in possible:
        if not was_told and decimal not in cell and numerals.TWO_FACED.fullmatch(cell):
            raise ValueError(
                f'line {line}: {cell} lacks the decimal mark "{decimal}" that other cells have. '
                f'If it is in thousands, pass decimal="{decimal}". Otherwise mend it.'
            )
        return numerals.value(cell, decimal)
    place = f"line {line}, column {column}: {cell[:60]!r}"
    if possible:
        raise ValueError(
            f'{place} does not fit the decimal mark "{decimal}". Mend it, or give decimal=.'
        )
    if cell.startswith("="):
        raise ValueError(
            f"{place} is a formula that was never worked out. Save the file from a "
            "spreadsheet program."
        )
    raise ValueError(
        f"{place} is not a number. Mend it, or pass missing=[{cell[:60]!r}] to read it as empty, "
        f"or skip_columns=[{column}] to leave the column out. If the line is not data, pass "
        f"first_line={line + 1} or last_line={line - 1}."
    )
