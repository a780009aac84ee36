import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from course_tools.editions import edition_files
from course_utils import material


def test_the_wheel_carries_every_lesson_figure_and_check(tmp_path):
    (wheel,) = WheelBuilder(str(material.ROOT)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = (
        "from course_tools import cli; from course_utils import check, material; "
        "assert material.ROOT.name == 'course_material'; cli.main(['copy']); "
        "assert check('spring.period', 1.5708)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    for name, content in edition_files("student").items():
        assert (tmp_path / "workspace" / name).read_bytes() == content
