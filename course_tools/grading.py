"""``dynamics-course grade``: nbgrader on each hand-in, and a reason for every mark that is lost."""

import csv
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from tqdm import tqdm

from course_utils.lab import GRADED_ID

from . import grader
from .hand_ins import HandIn, Unmarkable, find_hand_ins
from .release import CONFIG_FILE, released

MARKS, NOTES = "grades.csv", "grading_notes.csv"
DIGEST = ".marked"  # beside a marked copy: the digest of the hand-in that it was made from


def grade(folder: Path, limit: float, standard_numbers: bool) -> None:
    sources = released(folder)
    if not sources or not (folder / CONFIG_FILE).exists():
        raise ValueError(
            f"{folder} is not a course folder. Make one with: dynamics-course release DIR"
        )
    grader.require_nbgrader()
    hand_ins, strays = find_hand_ins(folder / "submitted", sources)
    if not hand_ins and not strays:
        raise ValueError(
            f"There are no hand-ins. Put each student's notebooks in {folder / 'submitted' / 'ID'}."
        )

    rows = [(student, "", "not marked", reason) for student, reason in strays]
    for hand_in in tqdm(hand_ins, "Marking", unit=" hand-ins"):
        try:
            _mark(folder, hand_in, limit, not standard_numbers)
            status, notes = "marked", [*hand_in.notes, *_lost_marks(folder, hand_in)]
        except (Unmarkable, OSError) as reason:
            _withdraw(folder, hand_in)
            status, notes = "not marked", [str(reason), *hand_in.notes]
        rows += [(hand_in.student, hand_in.lesson, status, note) for note in notes or [""]]

    for source in sources:
        if any(folder.glob(f"autograded/*/{source.stem}")):
            print(f"Writing the feedback pages for {source.stem}.", flush=True)
            if not grader.run(folder, "generate_feedback", source.stem, "--force"):
                print(f"Some could not be written. See {folder / grader.LOG}.")
    if not grader.run(folder, "export", "--to", MARKS):
        raise ValueError(
            f"nbgrader could not write {folder / MARKS}. Is it open in another program?"
        )
    _report(folder, [*rows, *_absent(folder, rows)])


def _marked_copy(folder: Path, hand_in: HandIn) -> Path:
    return folder / "autograded" / hand_in.student / hand_in.lesson


def _mark(folder: Path, hand_in: HandIn, limit: float, own_numbers: bool) -> None:
    record = _marked_copy(folder, hand_in) / DIGEST
    with tempfile.TemporaryDirectory(prefix=".marking", dir=folder) as staging:
        digest = hand_in.stage(Path(staging, hand_in.student, hand_in.lesson), own_numbers)
        if record.exists() and record.read_text() == digest:
            return
        options = [
            f"--student={hand_in.student}",
            f"--CourseDirectory.submitted_directory={Path(staging).name}",
            f"--Execute.timeout={max(1, round(limit / 5))}",  # so one loop does not cost every mark
        ]
        variables = {GRADED_ID: hand_in.student if own_numbers else " "}
        try:
            if not grader.run(
                folder,
                "autograde",
                hand_in.lesson,
                "--force",
                *options,
                limit=limit,
                variables=variables,
            ):
                raise Unmarkable(
                    "nbgrader could not run it to the end. Look for an endless loop with a bare "
                    f"except, or for code that stops the kernel. See {grader.LOG}."
                )
        except subprocess.TimeoutExpired:
            raise Unmarkable(
                f"It was still running after {limit:g} s. Look for an endless loop, "
                "or raise --timeout."
            ) from None
    record.write_text(digest)


def _lost_marks(folder: Path, hand_in: HandIn) -> list[str]:
    notes = []
    for cell in nbformat.read(
        _marked_copy(folder, hand_in) / hand_in.source.name, as_version=4
    ).cells:
        grading = cell.metadata.get("nbgrader", {})
        for output in cell.get("outputs", []):
            where = grading.get("grade_id") or f"The cell that begins {cell.source[:30]!r}"
            if output.get("ename") in ("KeyboardInterrupt", "CellTimeoutError"):
                notes.append(
                    f"{where}: it ran too long, and was interrupted. Look for an endless loop."
                )
            elif output.output_type == "error" and output.ename != "NotImplementedError":
                kind = (
                    "" if output.ename == "AssertionError" and output.evalue else f"{output.ename} "
                )
                notes.append(f"{where}: {kind}{output.evalue[:300]}".strip())
            elif output.get("name") == "stderr" and grading.get("grade"):
                notes.append(f"{where}: nbgrader gave 0 for a warning, {output.text[:200]!r}")
    return list(dict.fromkeys(notes))


def _gradebook(folder: Path) -> Any:
    from nbgrader.api import Gradebook

    return Gradebook(f"sqlite:///{(folder / 'gradebook.db').resolve()}", "dynamics")


def _withdraw(folder: Path, hand_in: HandIn) -> None:
    """An earlier version's automatic marks must not stand for this one. A person's stay."""
    from nbgrader.api import MissingEntry
    from nbgrader.utils import rmtree

    for step in ("autograded", "feedback"):
        if (stale := folder / step / hand_in.student / hand_in.lesson).exists():
            rmtree(str(stale))
    with _gradebook(folder) as book:
        try:
            notebook = book.find_submission_notebook(
                hand_in.lesson, hand_in.lesson, hand_in.student
            )
        except MissingEntry:
            return
        for mark in notebook.grades:
            mark.auto_score, mark.needs_manual_grade = None, mark.manual_score is None
        book.db.commit()


def _absent(folder: Path, rows: list[tuple]) -> list[tuple]:
    """nbgrader exports a 0 for everything that was not handed in."""
    known = {row[:2] for row in rows}
    with _gradebook(folder) as book:
        pairs = [
            (student.id, lesson.name) for student in book.students for lesson in book.assignments
        ]
    return [(*pair, "not handed in", "") for pair in pairs if pair not in known]


def _report(folder: Path, rows: list[tuple]) -> None:
    with open(folder / NOTES, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("student_id", "assignment", "status", "note"), *sorted(rows, key=lambda row: row[:2])]
        )
    failures = {row[:2]: row[3] for row in reversed(rows) if row[2] == "not marked"}
    print(
        f"Marked: {len({row[:2] for row in rows if row[2] == 'marked'})}. Not "
        f"marked: {len(failures)}."
    )
    for (student, lesson), reason in sorted(failures.items()):
        print(f"  {student} {lesson}: {reason}")
    if failures:
        print(f"A 0 for any of those in {MARKS} is not a mark.")
    print(f"Marks are in {folder / MARKS}, and the reason for each lost one in {NOTES}.")
    print("Written answers count 0 until a person marks them, in nbgrader's Formgrader.")
