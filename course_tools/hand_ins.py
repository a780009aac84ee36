"""Finding hand-ins, and making the copies that nbgrader marks. The originals are only read."""

import ast
import contextlib
import hashlib
import re
import shutil
import unicodedata
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.lab import plain_id

from .editions import student_edition

LARGEST_FILE = 100_000_000


class Unmarkable(Exception):
    """The message is the reason, for the instructor."""


@dataclass
class HandIn:
    student: str
    source: Path  # the lesson as it was released
    candidates: list[Path]  # the student's notebooks that bear its name
    notes: list[str] = field(default_factory=list)

    @property
    def lesson(self) -> str:
        return self.source.stem

    def stage(self, folder: Path, own_numbers: bool) -> str:
        """Write a whole copy into ``folder``, and return a digest of all that decides its marks."""
        if not re.fullmatch(r"\w[\w .@'-]*", self.student):
            raise Unmarkable(
                "nbgrader cannot take this id. Rename the folder, with letters, digits and . _ - @"
            )
        if len(self.candidates) > 1:
            raise Unmarkable(
                f"There are several versions: {', '.join(map(str, self.candidates))}. Leave one."
            )
        path = self.candidates[0]
        notebook, original = _read(path), nbformat.read(self.source, as_version=4)
        self._restore(notebook, student_edition(original), original)
        typed = _typed_id(notebook)
        if typed is not None and plain_id(typed) != plain_id(self.student * own_numbers):
            whose = f"the numbers of {self.student}" if own_numbers else "the standard numbers"
            self.notes.append(f"The notebook gives the id {typed!r}. It was marked with {whose}.")

        folder.mkdir(parents=True)
        for beside in path.parent.iterdir():  # their own measurements, and nbgrader's timestamp
            if (
                beside.is_file()
                and beside.suffix != ".ipynb"
                and beside.stat().st_size < LARGEST_FILE
            ):
                shutil.copyfile(beside, folder / beside.name)
        digest = hashlib.sha256(self.source.read_bytes() + path.read_bytes() + bytes([own_numbers]))
        for beside in sorted(folder.iterdir()):
            digest.update(beside.read_bytes())
        nbformat.write(notebook, folder / self.source.name)
        return digest.hexdigest()

    def _restore(self, notebook: NotebookNode, given: NotebookNode, original: NotebookNode) -> None:
        """Put back deleted exercise cells. nbgrader's own way fails if two neighbours are gone."""
        marked = {_key(cell): cell for cell in given.cells if "nbgrader" in cell.metadata}
        asserting = {_key(cell): cell.source for cell in original.cells}
        seen = set()
        for cell in notebook.cells:
            key = _key(cell)
            if key in marked and key not in seen:
                seen.add(key)
                cell.metadata.nbgrader = marked[key].metadata.nbgrader
                if _is_check(cell) and cell.source.strip() not in (
                    marked[key].source,
                    asserting[key],
                ):
                    self.notes.append(f"The check {key} was edited. The original was used.")
            else:  # a pasted copy runs like any other cell
                cell.metadata.pop("nbgrader", None)
            cell.metadata.pop(
                "tags", None
            )  # one tag tells the runner to skip a cell, which would pass
        if not seen:
            raise Unmarkable(
                "The notebook has none of this lesson's exercise cells. Was it retyped, or "
                "is it another lesson?"
            )

        order = [_key(cell) for cell in given.cells]
        for key, cell in marked.items():
            if key not in seen:
                places = {_key(c): i for i, c in enumerate(notebook.cells)}
                before, after = order[: order.index(key)], order[order.index(key) :]
                # A stub goes above whatever the student wrote in its place, and a check below.
                if _is_check(cell):
                    place = next((places[k] for k in after if k in places), len(notebook.cells))
                else:
                    place = next((places[k] + 1 for k in reversed(before) if k in places), 0)
                notebook.cells.insert(place, cell)
                self.notes.append(
                    f"The cell {key} was missing, and was put back as it was released."
                )


def find_hand_ins(
    submitted: Path, sources: list[Path]
) -> tuple[list[HandIn], list[tuple[str, str]]]:
    """The hand-ins; and, as (student, reason), whatever could not be placed."""
    found: dict[tuple[str, Path], list[Path]] = {}
    strays = []
    for entry in sorted(submitted.glob("[!.]*")):
        student = unicodedata.normalize("NFC", entry.name.strip())
        paths = [
            p for p in sorted(entry.rglob("[!.]*.ipynb")) if ".ipynb_checkpoints" not in p.parts
        ]
        if not paths:
            advice = (
                "holds no notebook. Unpack any zip"
                if entry.is_dir()
                else "is not in a student's folder"
            )
            strays.append((student, f"submitted/{entry.name} {advice}."))
        for path in paths:
            if source := next(
                (s for s in sources if s.stem in path.stem or s.stem == path.parent.name), None
            ):
                found.setdefault((student, source), []).append(path)
            else:
                strays.append((student, f"{path.name} is not named after a released lesson."))
    return [HandIn(*key, paths) for key, paths in found.items()], strays


def _read(path: Path) -> NotebookNode:
    if path.stat().st_size > LARGEST_FILE:
        raise Unmarkable(f"{path.name} is over {LARGEST_FILE // 10**6} MB. Clear its outputs.")
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
            for cell in notebook.cells:
                if cell.cell_type == "code":
                    cell.outputs, cell.execution_count = [], None
            notebook.metadata.pop("widgets", None)
            notebook.nbformat_minor = 5
            notebook = nbformat.validator.normalize(notebook)[1]
            nbformat.validate(notebook)
    except Exception as error:  # nbformat raises many kinds, by how the file is broken
        raise Unmarkable(
            f"{path.name} is corrupt, or not a notebook ({type(error).__name__}). Ask for it again."
        ) from None
    return notebook


def _key(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id") or cell.id


def _is_check(cell: NotebookNode) -> bool:
    return not cell.metadata.nbgrader.solution


def _typed_id(notebook: NotebookNode) -> str | None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    for typed in reversed(re.findall(r"^student_id *= *(.+)", code, re.M)):
        with contextlib.suppress(ValueError, SyntaxError):
            return str(ast.literal_eval(typed))
        if not typed.startswith("remember_id()"):  # then it was typed in an earlier lesson
            return typed
    return None
