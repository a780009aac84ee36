"""From a text file or a workbook to numbered rows of cells."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import openpyxl

from .numerals import marks

SIZE_LIMIT = 200_000_000
SAMPLE = 1000  # the rows from which the layout is worked out
SEPARATORS = ["\t", ";", "|", ",", " "]  # a space stands for any run of spaces and tabs
Rows = Callable[[], Iterator[tuple[int, list]]]  # gives (line number, cells), afresh each time


def open_rows(
    path: Path, separator: str | None, encoding: str | None, sheet: str | None
) -> tuple[Rows, str | None]:
    """The rows, and the separator, which for a workbook is None."""
    if path.exists() and not path.is_file():
        raise ValueError("it is not a file. Give the path of the table itself.")
    _require_size(path.stat().st_size)
    with path.open("rb") as file:
        opening = file.read(4096)
    if opening.startswith(b"PK\x03\x04"):
        return _workbook_rows(path, sheet), None
    if opening.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("it is an old or a locked Excel file. Save it as .xlsx or .csv.")
    glimpse = opening.decode(encoding or json.detect_encoding(opening), "replace")
    if re.search("[\0-\x08\x0e-\x19]", glimpse) or glimpse.startswith(("%PDF", "<svg", "<?xml")):
        raise ValueError("it is a picture or a document, not a table. Export the numbers as CSV.")

    content = path.read_bytes()
    try:
        codec = encoding or json.detect_encoding(content)
        content.decode(codec)
    except UnicodeDecodeError:
        if codec != "utf-8" or encoding:
            raise ValueError(f"it is not {codec} text throughout. Give its encoding=.") from None
        codec = "cp1252"  # what Windows writes in western Europe and the Americas

    def rows(mark: str) -> Iterator[tuple[int, list]]:
        lines = io.TextIOWrapper(io.BytesIO(content), codec, errors="replace")
        return _split(lines, mark)

    chosen = separator or _separator(rows)
    return (lambda: rows(chosen)), chosen


def _require_size(size: int, unpacked: str = "") -> None:
    if size == 0:
        raise ValueError("it is empty.")
    if size > SIZE_LIMIT:
        raise ValueError(
            f"it is {size / 1e6:,.0f} MB{unpacked}, and the limit is {SIZE_LIMIT // 10**6} "
            "MB. Export a shorter stretch."
        )


def _split(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {line} is not a row of a table ({error}). Is a quote left open?"
        ) from None


def _separator(rows: Callable[[str], Iterator[tuple[int, list]]]) -> str:
    samples = {
        mark: [row for row in islice(rows(mark), SAMPLE) if any(row[1])] for mark in SEPARATORS
    }

    def numeric(mark: str) -> list[tuple[int, list]]:
        return [(n, cells) for n, cells in samples[mark] if all(marks(c) for c in cells if c)]

    def merit(mark: str) -> tuple[int, bool]:
        split = [cells for _, cells in samples[mark] if len(cells) > 1 and any(map(marks, cells))]
        return len(numeric(mark)), 2 * len(split) >= len(samples[mark]) or any(
            len(cells) > 1 for _, cells in numeric(mark)
        )

    best = max(SEPARATORS, key=merit)
    pairs = [(n, cells) for n, cells in numeric(",") if len(cells) > 1]
    if best != "," or not pairs:
        return best
    line, cells = pairs[0]
    heading = [above for n, above in samples[","] if n < line and len(above) > 1]
    whole = all(re.fullmatch(r"[-+−]?\d*([eE][-+]?\d+)?", cell) for _, row in pairs for cell in row)
    if len(numeric(";")) == len(numeric(",")) and not heading:
        raise ValueError(
            f'line {line}: is {",".join(cells)} one number or two? For two, pass separator=",". '
            'For one, pass separator=";" and decimal="," (or decimal="." if it is in thousands).'
        )
    padded = any(re.fullmatch(r"0\d+", cell) for _, row in pairs for cell in row[1::2])
    if whole and len(cells) % 2 == 0 and (len(cells) > len(heading[-1]) if heading else padded):
        raise ValueError(
            f"line {line}: {','.join(cells)} seems to use commas both as decimal marks and between "
            'cells. Export it with semicolons. If they are all whole numbers, pass separator=",".'
        )
    return best


def _workbook_rows(path: Path, sheet: str | None) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            _require_size(sum(part.file_size for part in archive.infolist()), " unpacked")
        content = path.read_bytes()
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
            for computed in (True, False)
        )
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(
            "it is a zip file, but not a whole .xlsx workbook. Unpack it, or save it again."
        ) from None

    def rows(name: str) -> Iterator[tuple[int, list]]:
        for book in (values, formulas):
            book[name].reset_dimensions()  # some programs record too small a size
        typed = enumerate(formulas[name].iter_rows(values_only=True), 1)  # read only if needed
        for line, cells in enumerate(values[name].iter_rows(), 1):
            found = [cell.value for cell in cells]
            if any(
                cell.value is None and cell.data_type == "n" and hasattr(cell, "row")
                for cell in cells
            ):
                # A formula that was never worked out must not pass for an empty cell.
                source = next(row for number, row in typed if number == line)
                found = [
                    s if c.value is None and c.data_type == "n" else c.value
                    for c, s in zip(cells, source, strict=True)
                ]
            yield (
                line,
                [
                    float(c) if type(c) in (int, float) else "" if c is None else str(c).strip()
                    for c in found
                ],
            )

    def has_numbers(name: str) -> bool:
        filled = ([c for c in cells if c != ""] for _, cells in islice(rows(name), SAMPLE))
        return any(cells and all(map(marks, cells)) for cells in filled)

    names = [page.title for page in values.worksheets]
    if sheet is not None and sheet not in names:
        raise ValueError(f"it has no sheet {sheet!r}, only {names}.")
    tables = [sheet] if sheet else list(filter(has_numbers, names)) or names[:1]
    if len(tables) > 1:
        raise ValueError(f"the sheets {tables} all hold numbers. Choose, with sheet={tables[0]!r}.")
    return lambda: rows(tables[0])
