import os

import matplotlib
from hypothesis import settings

os.environ.pop("DYNAMICS_COURSE_HOME", None)  # or a test could write in the clone's workspace
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
