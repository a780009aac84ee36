import gc
import io
import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from PIL import Image
from sweep import sweep

from course_utils import Slider, explore

T = np.linspace(0, 1, 50)


def make(low=0.5, presets=None, **axes_settings):
    figure, axes = plt.subplots(figsize=(3, 2))
    (curve,) = axes.plot([], [])
    axes.set(**axes_settings)

    def update(a):
        curve.set_data(T, (T + 0.1) / a)
        return f"slope {1 / a:g}"

    return explore(
        figure, update, presets=presets, a=Slider("a", low, 100, value=1, unit="m")
    ), axes


def drag(explorer, value):
    explorer._controls.inputs["a"].value = value


def shown(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer._image.value)))


def test_a_quick_repaint_equals_a_full_draw():
    explorer, axes = make(xlim=(-1, 2), ylim=(-1, 3))
    before = shown(explorer)
    drag(explorer, 2)
    axes.figure.canvas.draw()
    assert (shown(explorer) == np.asarray(axes.figure.canvas.buffer_rgba())[..., :3]).all()
    assert (shown(explorer) != before).any()


def test_titles_labels_and_new_artists_are_repainted():
    figure, axes = plt.subplots(figsize=(3, 2))

    def update(word):
        axes.clear()
        axes.plot([0, 1], [0, len(word)])
        axes.set(title=word, xlabel=word)

    explorer = explore(figure, update, word=["one", "three"])
    first = shown(explorer)
    explorer.set(word="three")
    assert (shown(explorer) != first).any()
    explorer.set(word="one")
    assert (shown(explorer) == first).all()


@pytest.mark.parametrize(
    "settings", [{}, {"ylim": (0, 2)}, {"yscale": "log"}, {"aspect": 1}, {"ylim": (2, 0)}]
)
def test_the_curve_never_leaves_the_frame(settings):
    explorer, axes = make(low=0.001, **settings)
    first = shown(explorer)
    for a in (0.001, 0.01, 100, 3, 0.2):
        drag(explorer, a)
        low, high = sorted(axes.get_ylim())
        assert low <= 0.1 / a and 1.1 / a <= high
    assert axes.yaxis_inverted() == (settings.get("ylim") == (2, 0))
    explorer.set(a=1)
    assert (shown(explorer) == first).all()


def test_a_failure_is_a_sentence_under_the_last_good_picture():
    explorer, _ = make(low=0)
    good = explorer._image.value
    with np.errstate(divide="ignore"):
        drag(explorer, 0)
    assert "ZeroDivisionError" in explorer._line.value
    assert explorer._image.value == good
    drag(explorer, 2)
    assert "slope 0.5" in explorer._line.value and explorer._image.value != good


def test_the_same_failure_fails_the_tests():
    with pytest.raises(ZeroDivisionError), np.errstate(divide="ignore"):
        sweep(make(low=0)[0])


def test_presets_and_reset():
    explorer, _ = make(presets={"Gentle": {"a": 50}})
    gentle, reset = explorer._controls.widget.children[1].children
    gentle.click()
    assert "slope 0.02" in explorer._line.value
    reset.click()
    assert "slope 1" in explorer._line.value


@pytest.mark.parametrize("preset, cause", [({"b": 1}, "no slider 'b'"), ({"a": 101}, "outside")])
def test_a_bad_preset_is_refused(preset, cause):
    with pytest.raises(ValueError, match=cause):
        make(presets={"Bad": preset})


@pytest.mark.parametrize("bad", [{"low": 2}, {"value": 5}, {"log": True}, {"step": 0}])
def test_a_bad_slider_is_refused(bad):
    with pytest.raises(ValueError, match="Slider k"):
        Slider(**({"label": "k", "low": 0, "high": 1} | bad))


def test_moves_and_reruns_leak_nothing():
    def census():
        gc.collect()
        return len(plt.get_fignums()), len(open_widgets), tracemalloc.get_traced_memory()[0]

    def work(runs, moves):
        for _ in range(runs):
            explorer, _ = make(ylim=(0, 3))
        for a in np.linspace(1, 2, moves):
            drag(explorer, a)

    tracemalloc.start()
    try:
        work(2, 5)
        before = census()
        work(20, 200)
        after = census()
    finally:
        tracemalloc.stop()
    assert after[:2] == before[:2]
    assert after[2] - before[2] < 600_000  # a single leaked figure is nearly this large
