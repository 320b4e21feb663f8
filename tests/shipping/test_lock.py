"""The lock files must give what pyproject.toml asks for."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUN = PYPROJECT["project"]["dependencies"]
EXTRAS = [
    need for extra in PYPROJECT["project"]["optional-dependencies"].values() for need in extra
]
DEV = [*RUN, *EXTRAS, *PYPROJECT["dependency-groups"]["dev"]]


def pins(lock):
    text = (ROOT / "requirements" / lock).read_text()
    return set(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))


@pytest.mark.parametrize(("lock", "needs"), [("run.txt", RUN), ("dev.txt", DEV)])
def test_every_dependency_is_locked_within_its_bounds(lock, needs):
    for need in map(Requirement, needs):
        versions = [version for name, version in pins(lock) if name == need.name]
        assert versions, f"{need} is not in {lock}: run scripts/lock"
        assert all(version in need.specifier for version in versions), f"{need}: run scripts/lock"


def test_the_tests_run_on_the_versions_that_the_demo_and_the_image_get():
    assert pins("run.txt") < pins("dev.txt")
