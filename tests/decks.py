"""Paging through slides as a lecturer does. For every deck: python tests/decks.py"""

import sys
import tempfile
from pathlib import Path

from real_lab import SOFTWARE_WEBGL, lab

from course_utils import material

SCREEN = (1280, 720)
ON_SCREEN = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const shown = notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-visible"));
    const boxes = shown.map((cell) => cell.node.getBoundingClientRect());
    const scrolling = ".cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output";
    const parts = shown.flatMap((cell) => [...cell.node.querySelectorAll(scrolling)]);
    return {
        active: notebook.activeCellIndex,
        fits: boxes.every((box) => box.top >= 0 && box.bottom <= innerHeight)
            && parts.every((part) => part.scrollWidth <= part.clientWidth + 2),
    };
}"""
EXPECTED = """() => jupyterapp.shell.currentWidget.content.widgets.flatMap((cell, i) =>
    ["skip", "notes"].includes(cell.model.getMetadata("slideshow").slide_type) ? [] : [i])"""


def page_through(session):
    """Press the right arrow to the end, using every view. Return the cells that were cut off."""
    page, cut_off = session.page, []
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    session.command("deck:start")
    for index in page.evaluate(EXPECTED):
        page.wait_for_timeout(120)
        state = page.evaluate(ON_SCREEN)
        assert state["active"] == index, f"the arrow led to cell {state['active']}, not {index}"
        cut_off += [] if state["fits"] else [index]
        cell = session.find(".jp-Cell.jp-mod-active")
        if cell.locator(".noUi-handle").count():
            before = cell.locator(".jp-OutputArea").screenshot()
            cell.locator(".noUi-handle").last.press("End")
            page.wait_for_timeout(600)
            assert (
                cell.locator(".jp-OutputArea").screenshot() != before
                and "⚠" not in cell.inner_text()
            )
        button = cell.locator(".course-bar button").first
        if button.count() and button.is_enabled():
            button.click()
            cell.locator("output").filter(has_not_text="0.00 s").wait_for()
            button.click()
        cell.focus()
        page.keyboard.press("ArrowRight")
    cell.focus()
    page.keyboard.press("Shift+Escape")
    page.locator(".jp-Deck").wait_for(state="detached")
    return cut_off


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        lab("teach", Path(folder), SOFTWARE_WEBGL, SCREEN) as session,
    ):
        for path in material.lessons():
            if len(sys.argv) == 1 or path.name[:2] in sys.argv:
                session.open(path.name)
                session.run_all()
                print(path.stem, "cut off:", page_through(session) or "nothing", flush=True)
