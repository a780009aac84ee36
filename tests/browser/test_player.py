import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from real_lab import SOFTWARE_WEBGL, browser_page, lab

CELL = """
import numpy as np
from course_utils import Scene, Slider, play

def update(height):
    t = np.linspace(0, 30, 31)
    scene = Scene(t, view=(0, 0))
    scene.ball([t / 15 - 1, height + 0 * t], 0.2, "red")
    scene.floor(-0.5)
    return scene, f"height {height}"

play(update, height=Slider("height", -0.2, 0.2, value=0))
"""
CAMERA = "host => host.k3d.getWorld().controls.getCameraArray()"


def red_spot(target):
    rgb = np.asarray(Image.open(io.BytesIO(target.screenshot())).convert("RGB"), dtype=int)
    rows, columns = np.nonzero(rgb[..., 0] - rgb[..., 1] > 100)
    assert len(rows) > 100
    return np.array([columns.mean(), rows.mean()])


def test_two_players_in_one_notebook(tmp_path):
    with lab("teach", tmp_path, SOFTWARE_WEBGL) as session:
        session.open_cells(CELL, CELL)
        first, second = session.views()
        for view in (second, first):
            view.scroll_into_view_if_needed()
            expect(view.locator("output")).to_have_text("0.00 s")
        host, page = first.locator(".k3d-target"), session.page
        session.wait_for_kernel()
        at_start = red_spot(host)

        first.get_by_label("Speed").select_option("4")
        first.get_by_label("Loop").uncheck()
        session.sent.clear()
        first.get_by_role("button", name="Play").click()
        expect(first.locator("output")).to_have_text("30.00 s")
        expect(first.get_by_role("button", name="Play")).to_be_visible()
        assert session.sent == []
        expect(second.locator("output")).to_have_text("0.00 s")
        at_end = red_spot(host)
        first.get_by_label("Time").fill("15.5")  # between two samples
        assert abs(red_spot(host) - (at_start + 15.5 / 30 * (at_end - at_start)))[0] < 2.5

        before, box = host.evaluate(CAMERA), host.bounding_box()
        page.mouse.move(box["x"] + 200, box["y"] + 100)
        page.mouse.down()
        page.mouse.move(box["x"] + 230, box["y"] + 110, steps=4)
        page.mouse.up()
        page.wait_for_timeout(1000)
        turned, lower = host.evaluate(CAMERA), red_spot(host)
        assert not np.allclose(before, turned)
        first.locator(".noUi-handle").press("End")
        expect(first).to_contain_text("height 0.2")
        page.wait_for_timeout(1000)
        assert np.allclose(host.evaluate(CAMERA), turned) and red_spot(host)[1] < lower[1] - 10
        expect(first.locator(".course-bar")).to_have_count(1)
        expect(first.locator(".course-still")).to_be_hidden()
        assert session.requests_elsewhere() == []


def test_without_webgl_there_is_a_still_and_a_sentence(tmp_path):
    with lab("teach", tmp_path, ["--disable-3d-apis"]) as session:
        session.open_cells(CELL)
        session.page.wait_for_timeout(3000)
        expect(session.find(".course-still")).to_contain_text("needs WebGL")
        red_spot(session.find(".course-stage"))


def test_a_saved_page_plays_offline(tmp_path):
    namespace = {}
    exec(CELL.split("play(update")[0], namespace)
    namespace["update"](0)[0].save(tmp_path / "ball.html")
    with browser_page(SOFTWARE_WEBGL, (600, 400)) as page:
        page.context.set_offline(True)
        page.goto((tmp_path / "ball.html").as_uri())
        expect(page.locator("output")).to_have_text("0.00 s")
        page.wait_for_timeout(500)
        at_start = red_spot(page)
        page.get_by_role("button", name="Play").click()
        page.wait_for_function("parseFloat(document.querySelector('output').value) > 3")
        assert red_spot(page)[0] > at_start[0] + 10
