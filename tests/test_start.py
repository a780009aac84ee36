"""start.py's decisions, with pip and venv replaced by a recorder. CI runs the real thing."""

import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "constraints.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.pip = lambda: 0

    def call(command, **_):
        if "venv" in command:
            module.log.append("venv")
            shutil.rmtree(module.VENV, ignore_errors=True)
            Path(module.VENV).mkdir()
            return 0
        if "install" in command:
            module.log.append(command[-1])
            return module.pip()
        return 0 if Path(module.VENV).exists() else 1

    def steps(*words):
        module.log = []
        module.main(list(words))
        return module.log

    monkeypatch.setattr(module.subprocess, "call", call)
    module.run = lambda command, cwd=None: module.log.append(" ".join(command[2:]))
    module.steps = steps
    return module


def test_it_installs_once_and_passes_words_on(start):
    assert start.steps() == ["venv", ".", "course_utils.cli lab"]
    assert start.steps("--no-browser") == ["course_utils.cli lab --no-browser"]
    assert start.steps("test", "-q") == [".[test]", "pytest -n 2 -q"]
    assert start.steps("copy", "here") == ["course_utils.cli copy here"]


def test_changed_pins_are_installed(start, tmp_path):
    start.steps("test")
    (tmp_path / "constraints.txt").write_text("numpy==2.3.0")
    assert start.steps()[0] == ".[test]"


def test_an_interrupted_install_starts_afresh(start):
    def interrupt():
        raise KeyboardInterrupt

    start.pip = interrupt
    with pytest.raises(SystemExit, match="interrupted"):
        start.steps()
    start.pip = lambda: 0
    assert start.steps()[:2] == ["venv", "."]


def test_a_failed_install_says_so_and_keeps_what_worked(start):
    start.steps()
    start.pip = lambda: 1
    with pytest.raises(SystemExit, match="install failed"):
        start.steps("test")
    assert start.steps() == ["course_utils.cli lab"]


def test_an_old_python_is_told_so(start, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer.*3.9"):
        patch.setattr(sys, "version_info", (3, 9, 0))
        start.steps()
