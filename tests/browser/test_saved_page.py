from players import red_spot
from playwright.sync_api import expect
from real_lab import NO_GPU, browser_page

from course_utils import Scene


def test_a_saved_page_plays_offline(tmp_path):
    scene = Scene([0, 10], "</title></script>", view=(0, 0))
    scene.ball([[-1, 1], [0, 0]], 0.2, "red")
    scene.arrow([0, 0], [0, 1], 0.01, "black", label="</script>")
    scene.save(tmp_path / "ball.html")
    with browser_page(NO_GPU, (600, 400)) as page:
        page.context.set_offline(True)
        page.goto((tmp_path / "ball.html").as_uri())
        expect(page.locator("output")).to_have_text("0.00 s")
        expect(page).to_have_title("</title></script>")
        at_start = red_spot(page)[0]
        page.get_by_role("button", name="Play").click()
        page.wait_for_function("parseFloat(document.querySelector('output').value) > 1")
        assert red_spot(page)[0] > at_start + 10
