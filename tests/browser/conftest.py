import os

import pytest
from real_lab import BROWSER


@pytest.fixture(autouse=True, scope="session")
def needs_a_browser():
    if not BROWSER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on PATH")
