"""Set the course up in .venv, then start it.

python start.py              JupyterLab on your own copy of the lessons
python start.py test         the course's tests
python start.py WORDS...     dynamics-course WORDS...
"""

import hashlib
import os
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
STAMP = os.path.join(VENV, "course-setup.txt")
UNFINISHED = ["unfinished"]
OLDEST, NEWEST = (3, 11), (3, 14)

# Types are in comments, and strings use %, so that even Python 2 can read this file.


def say(text):
    # type: (str) -> None
    print(text)
    sys.stdout.flush()


def fingerprint():
    # type: () -> str
    """Changes whenever the installed packages may be out of date, or the folder has moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("constraints.txt", "pyproject.toml"):
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def read_stamp():
    # type: () -> list[str]
    """The fingerprint of the last finished set-up, followed by the extras that it installed."""
    if not os.path.exists(STAMP):
        return []
    with open(STAMP, encoding="ascii", errors="replace") as file:
        return file.read().split()


def write_stamp(words):
    # type: (list[str]) -> None
    with open(STAMP, "w", encoding="ascii") as file:
        file.write(" ".join(words))


def venv_works():
    # type: () -> bool
    probe = "import sys, pip; sys.exit(sys.version_info < %r)" % (OLDEST,)
    try:
        return subprocess.call([PYTHON, "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def set_up(extras):
    # type: (list[str]) -> None
    stamp = read_stamp()
    # An install that was cut short can leave half a package, which pip takes for a whole one.
    if stamp == UNFINISHED or not venv_works():
        say("Making a Python environment for the course in .venv ...")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
            sys.exit(
                "Could not make .venv (the reason is above). On Debian or Ubuntu, "
                "`sudo apt install python3-venv` usually mends this."
            )
        stamp = []
    if stamp[:1] == [fingerprint()] and set(extras) <= set(stamp[1:]):
        return

    extras = sorted(set(extras + stamp[1:]))
    project = ".[%s]" % ",".join(extras) if extras else "."
    say("Installing the course's packages. This takes a few minutes, once.")
    write_stamp(UNFINISHED)
    install = [PYTHON, "-m", "pip", "install", "-c", "constraints.txt", "-e", project]
    status = subprocess.call(install, cwd=ROOT)
    if status:
        if status > 0 and stamp:
            write_stamp(stamp)  # pip gave up by itself, so what worked before still works
        message = "The install failed (the reason is above). Check the network and the free disk "
        message += "space, then run this command again. Your notebooks are untouched."
        if sys.version_info[:2] > NEWEST:
            message += " This Python is newer than the course's pins: try %d.%d." % NEWEST
        sys.exit(message)
    write_stamp([fingerprint()] + extras)


def run(command, cwd=None):
    # type: (list[str], str | None) -> int
    child = subprocess.Popen(command, cwd=cwd)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # the child got the Ctrl+C too, and Jupyter asks before it stops


def main(words):
    # type: (list[str]) -> int
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            "The course needs Python %d.%d or newer, and this is Python %d.%d. Install a newer "
            "one from python.org, then run start.py with it." % (OLDEST + sys.version_info[:2])
        )
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["lab"] + words
    try:
        set_up(["test"] if words[0] == "test" else [])
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run this command again to finish it.")
    if words[0] == "test":
        return run([PYTHON, "-m", "pytest", "-n", "2"] + words[1:], cwd=ROOT)
    return run([PYTHON, "-m", "course_utils.cli"] + words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
