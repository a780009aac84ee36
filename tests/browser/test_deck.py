from decks import SCREEN, page_through
from real_lab import SOFTWARE_WEBGL, lab


def test_a_lecture_pages_through_whole_with_live_views_and_no_network(tmp_path):
    with lab("teach", tmp_path, SOFTWARE_WEBGL, SCREEN) as session:
        session.open("12_circles_and_friction.ipynb")
        session.run_all()
        assert page_through(session) == []
        assert session.requests_elsewhere() == []
