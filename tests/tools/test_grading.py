"""A made-up class, marked by real nbgrader."""

import csv
import importlib.util
import re
import zipfile

import nbformat
import psutil
import pytest
from nbgrader.api import Gradebook

from course_tools.cli import main
from course_utils import material

LESSON = "02_elastic_pendulum"
WORKED = nbformat.read(material.ROOT / "notebooks" / f"{LESSON}.ipynb", as_version=4)
SOLUTIONS = {
    c.metadata.nbgrader.grade_id: c.source
    for c in WORKED.cells
    if c.metadata.get("nbgrader", {}).get("solution")
}
USE_DIVISION = ("    length =", "    np.float64(1) / 0\n    length =")
LOOP = ("    amplitude =", "    while True:\n        pass\n    amplitude =")
STUBBORN = "import time\nwhile True:\n    try:\n        time.sleep(9)\n    except:\n        pass"


def hand_in(
    course, student, typed=None, answers=SOLUTIONS, deleted=(), place=f"{LESSON}/{LESSON}.ipynb"
):
    with zipfile.ZipFile(course / "student_edition.zip") as archive:
        notebook = nbformat.reads(archive.read(f"{LESSON}.ipynb").decode(), as_version=4)
    names = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    for name, cell in zip(names, notebook.cells, strict=True):
        cell.source = answers.get(name, cell.source).replace(
            'student_id = ""', f"student_id = {typed or student!r}"
        )
    notebook.cells = [
        c for name, c in zip(names, notebook.cells, strict=True) if name not in deleted
    ]
    path = course / "submitted" / student / place
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def edited(name, old, new):
    assert old in SOLUTIONS[name]
    return SOLUTIONS | {name: SOLUTIONS[name].replace(old, new)}


def results(course):
    def table(name):
        with open(course / name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    notes = {}
    for row in table("grading_notes.csv"):
        notes[row["student_id"]] = (
            f"{notes.get(row['student_id'], '')} {row['status']}: {row['note']}"
        )
    return {row["student_id"]: float(row["score"]) for row in table("grades.csv")}, notes


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path):
    assert main(["release", str(tmp_path / "le cours"), "2"]) == 0
    return tmp_path / "le cours"


def test_a_class_is_marked_and_a_second_run_keeps_a_persons_marks(course, capsys):
    hand_in(course, "007")
    hand_in(course, "blank", answers={})
    hand_in(course, "partly", answers=edited("q1-polar", "2 * r_dot", "r_dot"))
    hand_in(
        course,
        "wärning 1",
        answers=edited("q1-cartesian", *USE_DIVISION),
        place=f"{LESSON} (1).ipynb",
    )
    standard = {"q2-bounce": "bounce = (14.1421356, 20.04905, 1.9509628, 0.0036244)"}
    hand_in(course, "copier", typed=" ", answers=SOLUTIONS | standard)
    hand_in(course, "editor", answers={"q1-polar-check": "True"})
    hand_in(
        course, "deleter", deleted=["q1-polar-check", "constants", "constants-check", "q1-same"]
    )
    hand_in(course, "corrupt").write_text('{"cells": [', encoding="utf-8")
    (course / "submitted" / "loose.ipynb").touch()
    before = files_in(course / "submitted")

    assert main(["grade", str(course)]) == 0
    marks, notes = results(course)
    assert marks == {
        "007": 18,
        "blank": 0,
        "partly": 15,
        "wärning 1": 18,
        "copier": 16,
        "editor": 0,
        "deleter": 16,
    }
    for student, words in {
        "blank": "not attempted yet",
        "partly": "Coriolis term is half",
        "copier": "marked with the numbers of copier",
        "editor": "q1-polar-check was edited",
        "deleter": "constants was missing",
        "corrupt": "not marked: .* is corrupt",
        "loose.ipynb": "not in a student's folder",
    }.items():
        assert re.search(words, notes[student])
    assert (
        notes["007"].strip() == "marked:" and "Marked: 7. Not marked: 2." in capsys.readouterr().out
    )
    page = (course / "feedback" / "partly" / LESSON / f"{LESSON}.html").read_text(encoding="utf-8")
    assert "Coriolis term is half" in page and "Only two things act" in page

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        for student, waits in (("007", True), ("blank", False)):
            assert (
                book.find_grade("q1-diagram", LESSON, LESSON, student).needs_manual_grade == waits
            )
        for student in ("007", "partly"):
            book.find_grade("q1-diagram", LESSON, LESSON, student).manual_score = 2.5
        book.db.commit()
    assert files_in(course / "submitted") == before
    hand_in(course, "partly")
    assert main(["release", str(course), "02"]) == main(["grade", str(course)]) == 0
    assert results(course)[0] == marks | {"007": 20.5, "partly": 20.5}


def test_endless_loops_stop_nobody_else_and_leave_no_process(course):
    hand_in(course, "a loop", answers=edited("constants", *LOOP))
    hand_in(course, "stubborn", answers={"q1-polar": STUBBORN})
    hand_in(
        course,
        "many loops",
        answers=dict.fromkeys(SOLUTIONS, "import time\nwhile True:\n    time.sleep(1)"),
    )
    assert main(["grade", str(course), "--timeout", "60", "--standard-numbers"]) == 0
    marks, notes = results(course)
    assert (
        marks["a loop"] == 16 and "constants-check: Your code was still running" in notes["a loop"]
    )
    assert "not marked: It was still running after 60 s" in notes["many loops"]
    assert re.search("not marked: .*endless loop", notes["stubborn"])
    assert not [p for p in psutil.process_iter(["cwd"]) if str(course) in (p.info["cwd"] or "")]


def test_what_is_handed_out_holds_no_solution(course):
    with zipfile.ZipFile(course / "student_edition.zip") as archive:
        assert archive.namelist() == [
            "recipe.ipynb",
            f"{LESSON}.ipynb",
            "figures/elastic_pendulum.svg",
            "figures/turning_directions.svg",
            "figures/amplitude_and_phase.svg",
        ]
        zipped = archive.read(f"{LESSON}.ipynb")
    release = files_in(course / "release")
    assert not [path for path in release if "answer" in path.name]
    for content in (zipped, *release.values()):
        assert not re.search(b"SOLUTION|Only two things act|from_polar|For the lecturer", content)


def test_mistakes_are_named(tmp_path, capsys, monkeypatch):
    assert main(["grade", str(tmp_path)]) == main(["release", str(tmp_path), "99"]) == 1
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert main(["release", str(tmp_path)]) == 1
    errors = capsys.readouterr().err
    assert all(
        words in errors
        for words in ("not a course folder", "no lesson 99", 'pip install "nbgrader')
    )
    assert not list(tmp_path.iterdir())
