"""The worked lessons of each release, read from git's history, run on today's package."""

import os
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from course_utils import material

RELEASE = "4bd31ff"


def git(*words):
    try:
        return subprocess.check_output(["git", *words], cwd=material.ROOT)
    except (OSError, subprocess.CalledProcessError):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this copy has no git history")


def code_of(lesson):
    return [cell.source for cell in lesson.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("number", range(13))
def test_a_released_lesson_runs_unchanged(number, tmp_path):
    name = git("ls-tree", "--name-only", RELEASE, "notebooks/").decode().split()[number]
    released = nbformat.reads(git("show", f"{RELEASE}:{name}").decode(), as_version=4)
    today = nbformat.read(material.ROOT / name, as_version=4)
    assert any(".assert_passed()" in source for source in code_of(released))
    if code_of(released) != code_of(today):  # otherwise nbval runs this very code
        NotebookClient(released, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
