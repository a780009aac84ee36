"""The student edition and the lecturer's, made from the worked lessons."""

import ast
import copy
import re
import textwrap

import nbformat
from nbformat import NotebookNode

from course_utils import material

SOLUTION = re.compile(
    r"^(?P<indent> *)[^\n]*BEGIN SOLUTION[^\n]*\n(?P<body>.*?)^[^\n]*END SOLUTION[^\n]*",
    re.M | re.S,
)
HIDDEN_TESTS = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?", re.M | re.S)
MARKER = re.compile(r"^[^\n]*(BEGIN|END) (SOLUTION|HIDDEN TESTS)[^\n]*\n?", re.M)
PLACE_TO_WRITE = "*Double-click here and write your answer.*"
FIGURE = re.compile(r"\.\./(figures/[\w./-]+)")
WORKED_ONLY = "worked"  # the tag of a cell that would give an answer away


def student_edition(worked: NotebookNode) -> NotebookNode:
    """The lesson with no solution, speaker's note or output, and checks that only report."""
    lesson = copy.deepcopy(worked)
    lesson.cells = [cell for cell in lesson.cells if is_for_students(cell)]
    for cell, following in zip(lesson.cells, [*lesson.cells[1:], None], strict=True):
        cell.source = _without_solutions(cell, following.source if following else "")
        if cell.cell_type == "code":
            cell.source = HIDDEN_TESTS.sub("", cell.source).replace(".assert_passed()", "")
            cell.outputs, cell.execution_count = [], None
    return lesson


def lecture_edition(worked: NotebookNode) -> NotebookNode:
    """The worked lesson with no marks round its solutions, and each picture's code folded."""
    lesson = copy.deepcopy(worked)
    for cell in lesson.cells:
        cell.source = MARKER.sub("", cell.source).rstrip()
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", [])):
            cell.metadata.jupyter = {"source_hidden": True}
    return lesson


def is_for_students(cell: NotebookNode) -> bool:
    is_note = cell.metadata.get("slideshow", {}).get("slide_type") == "notes"
    return not is_note and WORKED_ONLY not in cell.metadata.get("tags", [])


def _without_solutions(cell: NotebookNode, following: str) -> str:
    def stub(block: re.Match) -> str:
        if cell.cell_type == "markdown":
            return PLACE_TO_WRITE
        if block["indent"]:
            return f"{block['indent']}raise NotImplementedError  # replace this line with your code"
        names = _answers(block["body"], following)
        return "\n".join(["# Replace each ... with your answer.", *(f"{n} = ..." for n in names)])

    source = SOLUTION.sub(stub, cell.source)
    unmarked = cell.metadata.get("nbgrader", {}).get("solution") and source == cell.source
    if unmarked or re.search("(BEGIN|END) SOLUTION", source):
        raise ValueError(f"Cell {cell.id} needs matching BEGIN SOLUTION and END SOLUTION lines.")
    return source


def _answers(solution: str, check_cell: str) -> list[str]:
    """The names that a solution sets and that the next cell, its check, reads."""
    names = [
        node.id
        for statement in ast.parse(textwrap.dedent(solution)).body
        if isinstance(statement, ast.Assign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    read = {node.id for node in ast.walk(ast.parse(check_cell)) if isinstance(node, ast.Name)}
    return [name for name in dict.fromkeys(names) if name in read]


def edition_files(edition: str) -> dict[str, bytes]:
    """The "student" or "worked" edition, by relative path: lessons, and the figures they show."""
    files = {f"notebooks/{material.RECIPE.name}": material.RECIPE.read_bytes()}
    for path in material.lessons():
        make = student_edition if edition == "student" else lecture_edition
        lesson = make(nbformat.read(path, as_version=4))
        files[f"notebooks/{path.name}"] = (nbformat.writes(lesson) + "\n").encode()
        for figure in FIGURE.findall("\n".join(cell.source for cell in lesson.cells)):
            files[figure] = (material.ROOT / figure).read_bytes()
    return files
