from playwright.sync_api import expect
from real_lab import lab


def test_a_student_throws_the_baton_saves_and_comes_back(tmp_path):
    with lab("lab", tmp_path) as session:
        expect(session.find("h1")).to_contain_text("Start here")
        session.open("01_thrown_baton.ipynb")
        session.run_all()
        expect(
            session.find(".jp-OutputArea-output").filter(has_text="not attempted yet")
        ).to_have_count(4)
        diagram = session.find("img[alt^='The baton in the x-y plane']")
        diagram.scroll_into_view_if_needed()
        assert diagram.evaluate(
            "async image => { await image.decode(); return image.naturalWidth }"
        )

        _, view = session.views()
        view.scroll_into_view_if_needed()
        picture = view.locator("img")
        expect(view).to_contain_text("Final spin 2.00")
        before = picture.get_attribute("src")
        view.locator(".noUi-handle").last.press("End")
        expect(view).to_contain_text("Final spin 8.00")
        expect(picture).not_to_have_attribute("src", before)
        view.get_by_role("button", name="No spin").click()
        expect(view).to_contain_text("Final spin 0.00")

        session.open("01_thrown_baton.ipynb")
        saved = (tmp_path / "mes leçons/notebooks/01_thrown_baton.ipynb").read_text(
            encoding="utf-8"
        )
        assert "widget-view" not in saved
        expect(session.find(".jp-RenderedImage img")).to_have_count(4)
        expect(session.find(".jp-Notebook")).not_to_contain_text("model not found")
        assert session.requests_elsewhere() == []
