"""What the lessons share: a solver, models to compare with, sliders and self-checks.

The public names are listed in ``__init__.pyi``. Each is imported on first use, so that the
command line and the Jupyter server do not wait for SciPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
