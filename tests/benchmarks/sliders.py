"""Every explorer and player in real JupyterLab, from slider move to painted picture."""

import tempfile
from pathlib import Path
from statistics import geometric_mean, median

import nbformat
from real_lab import NO_GPU, SOFTWARE_WEBGL, lab
from recipes import FLOOR, PRELUDE, RECIPES

MOVE, PLAYING = (
    Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")
    for name in ("move", "playing")
)


def in_sight(session, view, script):
    view.scroll_into_view_if_needed()
    session.page.wait_for_timeout(1000)
    return view.evaluate(script)


def time_lesson(session, name, players, floor):
    """Print a row for each view of the kind asked for. Return the gain on the usual recipe."""
    path = session.folder / "notebooks" / name
    lesson = nbformat.read(path, as_version=4)
    calls = [
        cell.source
        for cell in lesson.cells
        if any(o.get("metadata", {}).get("course_still") for o in cell.get("outputs", []))
    ]
    chosen = [i for i, call in enumerate(calls) if ("play(" in call) == players]
    if not chosen:
        return None
    compared = next(i for i, call in enumerate(calls) if "Slider(" in call)
    recipe = RECIPES.get(name[:2]) if compared in chosen else None
    if recipe:
        lesson.cells.append(nbformat.v4.new_code_cell(PRELUDE + recipe))
        nbformat.write(lesson, path)
    session.open(name)
    session.run_all()

    views, gain = session.views(), None
    for i in chosen:
        row = f"{name[:2]} view {i + 1}:"
        if "Slider(" in calls[i]:
            timing = in_sight(session, views[i], MOVE)
            typical = median(timing["moves"])
            row += f" {typical:4.0f} ms, {typical / floor:.1f} x floor, slowest end {max(timing['ends']):4.0f} ms."
            row += f" {timing['unchanged']} moves brought no new picture." * bool(
                timing["unchanged"]
            )
            if recipe and i == compared:
                usual = median(in_sight(session, views[-1], MOVE)["moves"])
                gain = usual / typical
                row += f" Usual recipe {usual:.0f} ms, {gain:.1f} x."
        if players and views[i].locator(".course-bar button").first.is_enabled():
            playing = in_sight(session, views[i], PLAYING)
            row += f" Plays {playing['rate']:.0f} frames/s, at {playing['pace']:.2f} x real time."
        print(row, flush=True)
    return gain


def report(lessons):
    gains = []
    for title, flags in (
        ("Explorers, --disable-gpu", NO_GPU),
        ("Players, software WebGL", SOFTWARE_WEBGL),
    ):
        with tempfile.TemporaryDirectory() as folder, lab("teach", Path(folder), flags) as session:
            session.open_cells(FLOOR)
            floor = median(in_sight(session, session.views()[0], MOVE)["moves"])
            print(f"\n{title}. Floor {floor:.0f} ms.", flush=True)
            gains += [
                time_lesson(session, path.name, flags is SOFTWARE_WEBGL, floor) for path in lessons
            ]
    if gains := list(filter(None, gains)):
        print(
            f"Against the usual recipe, geometric mean of {len(gains)}: {geometric_mean(gains):.1f} x"
        )
