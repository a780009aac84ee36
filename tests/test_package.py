import ast
import doctest
import inspect
import subprocess
import sys

import pytest

import course_utils
from course_utils.classroom.material import PACKAGE

MAY_IMPORT = {
    "solvers": set(),
    "display": set(),
    "measurements": set(),
    "models": {"solvers"},
    "checks": {"solvers", "models"},
    "classroom": {"solvers", "models", "checks"},
}


@pytest.mark.parametrize("name", course_utils.__all__)
def test_public_names_are_documented_and_their_examples_hold(name):
    public = getattr(course_utils, name)
    assert inspect.getdoc(public)
    assert f"`{name}" in (PACKAGE.parent / "docs" / "package.md").read_text(encoding="utf-8")
    runner = doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(public, name):
        runner.run(example)
    assert runner.failures == 0


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    for path in (PACKAGE / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == 2:
                assert node.module.split(".")[0] in MAY_IMPORT[layer], path


def test_heavy_libraries_wait_until_they_are_used():
    code = (
        "import sys; from course_utils import Baton, check, explore, solve_ode; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "k3d", "pandas"} & set(loaded)
