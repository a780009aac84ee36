"""Time every explorer in real JupyterLab, from slider move to painted picture.

python tests/benchmarks/sliders.py [LESSON NUMBER ...]
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat

sys.path.append(str(Path(__file__).parents[1]))
from real_lab import lab  # noqa: E402

from course_utils.classroom import material  # noqa: E402

MOVE = Path(__file__).with_name("move.js").read_text(encoding="utf-8")
FLOOR = """
import io, ipywidgets, PIL.Image
slider, image = ipywidgets.IntSlider(0, 0, 250), ipywidgets.Image()
def paint(_=None):
    file = io.BytesIO()
    PIL.Image.new("L", (20, 20), slider.value).save(file, "png")
    image.value = file.getvalue()
slider.observe(paint, "value")
paint()
ipywidgets.VBox([slider, image])
"""


def time_views(session, name):
    session.open(name)
    session.run_all()
    timings = []
    for view in session.views():
        view.scroll_into_view_if_needed()
        session.page.wait_for_timeout(700)
        timings.append(view.evaluate(MOVE))
    return timings


def main(numbers):
    with tempfile.TemporaryDirectory() as folder, lab("teach", Path(folder)) as session:
        floor_page = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FLOOR)])
        floor_page.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(floor_page, Path(folder, "mes leçons/notebooks/floor.ipynb"))
        floor = median(time_views(session, "floor.ipynb")[0]["moves"])
        print(f"Floor: {floor:.0f} ms")
        for path in material.lessons():
            if not numbers or path.name[:2] in numbers:
                for i, timing in enumerate(time_views(session, path.name), 1):
                    typical = median(timing["moves"])
                    print(
                        f"{path.stem} #{i}: {typical:.0f} ms, {typical / floor:.1f} x floor, "
                        f"slowest end {max(timing['ends']):.0f} ms"
                    )


if __name__ == "__main__":
    main(sys.argv[1:])
