"""``dynamics-course release``: an nbgrader course folder, with one assignment for each lesson."""

import re
import shutil
import zipfile
from pathlib import Path

import nbformat
from tqdm import tqdm

from course_utils import material

from . import grader
from .editions import FIGURE, PLACE_TO_WRITE, is_for_students, student_edition

CONFIG_FILE, ZIP_FILE = "nbgrader_config.py", "student_edition.zip"
CONFIG = f'''c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "dynamics"
c.CourseDirectory.ignore = [".*", "__pycache__", "feedback", "*_answer.svg"]
# The student edition's own words, so that an untouched written answer is seen to be blank.
c.ClearSolutions.text_stub = "{PLACE_TO_WRITE}"
# A feedback page has no kernel, so it shows each explorer's still.
c.Execute.store_widget_state = False
'''


def release(folder: Path, wanted: list[str]) -> None:
    lessons = _named(wanted)
    grader.require_nbgrader()
    if folder.resolve() == material.ROOT:
        raise ValueError(f"{folder} holds the course's own source. Choose another folder.")
    (folder / "submitted").mkdir(parents=True, exist_ok=True)
    if not (folder / CONFIG_FILE).exists():
        (folder / CONFIG_FILE).write_text(CONFIG, encoding="utf-8")
    for path in tqdm(lessons, "Releasing", unit=" lessons", leave=False, disable=None):
        if (folder / "source" / path.stem / path.name).exists():
            tqdm.write(f"Kept source/{path.stem} as it is, since hand-ins may rest on it.")
        else:
            _write_source(path, folder / "source" / path.stem)
        is_done = (folder / "release" / path.stem / path.name).exists()
        if not is_done and not grader.run(folder, "generate_assignment", path.stem, "--force"):
            raise ValueError(f"nbgrader could not release {path.stem}. See {folder / grader.LOG}.")
    _write_zip(folder)
    print(f"Hand out {folder / ZIP_FILE}. The rest of {folder} holds the solutions.")
    print(f"Put each student's notebooks in {folder / 'submitted' / 'ID'}, then grade {folder}.")


def released(folder: Path) -> list[Path]:
    """The source notebook of each assignment."""
    return [
        path for path in sorted(folder.glob("source/*/*.ipynb")) if path.stem == path.parent.name
    ]


def _named(words: list[str]) -> list[Path]:
    lessons = material.lessons()
    by_name = {name: path for path in lessons for name in (path.name[:2], path.stem, path.name)}
    for word in words:
        if Path(word).name.zfill(2) not in by_name:
            raise ValueError(
                f"There is no lesson {word}. Choose from {', '.join(p.stem for p in lessons)}."
            )
    return sorted({by_name[Path(word).name.zfill(2)] for word in words}) or lessons


def _write_source(path: Path, assignment: Path) -> None:
    lesson = nbformat.read(path, as_version=4)
    lesson.cells = list(filter(is_for_students, lesson.cells))
    (assignment / "figures").mkdir(parents=True, exist_ok=True)
    for cell in lesson.cells:
        for figure in FIGURE.findall(cell.source):
            shutil.copyfile(material.ROOT / figure, assignment / figure)
        cell.source = FIGURE.sub(r"\1", cell.source)  # nbgrader moves an assignment as one folder
    nbformat.write(lesson, assignment / path.name)


def _write_zip(folder: Path) -> None:
    files = {material.RECIPE.name: material.RECIPE.read_bytes()}
    for path in released(folder):
        text = nbformat.writes(student_edition(nbformat.read(path, as_version=4)))
        files[path.name] = text.encode()
        for figure in re.findall(r"\]\((figures/[\w.-]+)\)", text):
            files[figure] = (path.parent / figure).read_bytes()
    with zipfile.ZipFile(folder / ZIP_FILE, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
