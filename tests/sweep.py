"""Driving live views without a browser. The lesson tests import this inside the kernel."""

import inspect
import string
import warnings

import numpy as np

from course_utils import check
from course_utils.sliders.live import open_views

USUAL_NAMES = """
    dt l0 m1 m2 omega phi psi theta alpha r0 x0 p0 v0 vx vy ax ay r1 r2 v1 v2 R1 R2 sin cos
    figure axes
"""


def awkward(answer):
    """A function's vectors come back as columns, and its matrices as lists."""
    if isinstance(answer, tuple):
        return tuple(map(awkward, answer))
    if not inspect.isfunction(answer):
        return answer

    def reshaped(*arguments):
        result = np.asarray(answer(*arguments), dtype=float)
        return result[:, None] if result.ndim == 1 else result.tolist()

    return reshaped


def scribble(namespace):
    """Put junk in the short names that a student's own working is likely to use."""
    names = [*string.ascii_letters, *USUAL_NAMES.split()]
    names += [f"{name}_{dots}ot" for name in names for dots in ("d", "dd")]
    namespace.update(dict.fromkeys(names, "a student's own working"))


def check_awkwardly(name, answer, **given):
    return check(name, awkward(answer), **given)


def sweep(view):
    """Both ends of every slider, every choice and every preset. Each control must do something."""
    controls = view.controls
    at_start = view.summary

    def visit(values):
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            summary = view.set(**controls.defaults | values)
        assert " nan" not in summary, (values, summary)
        return view.picture().tobytes()

    as_given = visit({})
    for name, control in controls.inputs.items():
        # The start counts too, since the two ends of an angle's slider are the same pose.
        pictures = {as_given, *(visit({name: end}) for end in control.ends)}
        assert len(pictures) > 1, f"{name} does not change the picture"
    for preset in controls.presets.values():
        visit(preset)
    visit({})
    assert view.summary == at_start, "a later cell has changed what this view computes"


def sweep_all(expected):
    views = [view for group in open_views.values() for view in group]
    assert len(views) == expected, f"{len(views)} live views, but the lesson saved {expected}"
    for view in views:
        sweep(view)
