"""The figures of docs/speed.md: python tests/benchmarks [browser | kernel] [LESSON NUMBER ...]"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import kernels  # noqa: E402
import sliders  # noqa: E402

from course_utils.classroom import material  # noqa: E402

lessons = [path for path in material.lessons() if path.name[:2] in sys.argv] or material.lessons()
if "kernel" not in sys.argv:
    sliders.report(lessons)
if "browser" not in sys.argv:
    kernels.report(lessons)
