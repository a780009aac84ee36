import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from course_utils.classroom import material
from course_utils.classroom.editions import edition_files


def test_the_wheel_carries_every_lesson_and_figure(tmp_path):
    (wheel,) = WheelBuilder(str(material.ROOT)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = (
        "from course_utils import Baton, cli; from course_utils.classroom.material import ROOT; "
        "assert ROOT.name == 'material'; cli.main(['copy'])"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    for name, content in edition_files("student").items():
        assert (tmp_path / "workspace" / name).read_bytes() == content
