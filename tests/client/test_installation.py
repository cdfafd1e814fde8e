"""Both wheels work away from the checkout. scripts/check-install does the same in fresh environments."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.serving import serving
from tests.support import ROOT

MAIN_JOB = ROOT / "tests" / "client" / "main_job.py"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the two wheels unpacked, which is all that installing them does to their modules."""
    folder = tmp_path_factory.mktemp("site")
    for project in (ROOT, ROOT / "client"):
        (wheel,) = WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"])
        with ZipFile(wheel) as archive:
            archive.extractall(folder)
    return folder


@pytest.mark.parametrize("package", ["service/harmonium", "client/harmonium_client"])
def test_a_wheel_holds_every_file_of_its_package(site, package):
    source = ROOT / package
    files = [path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert source / "py.typed" in files
    assert [path for path in files if not (site / path.relative_to(source.parent)).exists()] == []


def test_the_wheels_run_the_main_job(site, monkeypatch):
    monkeypatch.chdir(site)
    where = "import harmonium, harmonium_client; print(harmonium.__file__, harmonium_client.__file__)"
    environment = os.environ | {"PYTHONPATH": str(site)}
    assert (
        subprocess.check_output([sys.executable, "-c", where], env=environment, text=True).count(str(site))
        == 2
    )
    with serving("--workers", 1, PYTHONPATH=str(site)) as server:
        data = site / "harmonium" / "api" / "examples" / "tagalog.json"
        subprocess.run([sys.executable, MAIN_JOB, server.url, data], env=environment, check=True)
