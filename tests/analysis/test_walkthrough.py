import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from roundcast.cli import main
from tests.analysis.manual import DOCS, blocks, check_python
from tests.analysis.test_show import TERMINAL


@pytest.fixture
def shell(empty_folder):
    """A shell in an empty folder, but for the script that the manual starts with."""
    Path("docs").symlink_to(DOCS)
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}", "PYTHONUTF8": "1"}

    def shell(command):
        program, *arguments = shlex.split(command)
        if program == "roundcast" and "|" not in arguments:
            outcome = CliRunner(env=TERMINAL).invoke(main, arguments, catch_exceptions=False)
            assert outcome.exit_code == 0, f"{command}\n{outcome.output}"
            assert "Warning" not in outcome.stderr
            return outcome.stdout
        done = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        assert not re.search("Warning|Error", done.stderr), f"{command}\n{done.stderr}"
        return done.stdout

    return shell


def test_the_walk_through_prints_what_it_says(shell):
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks("walkthrough.md", "console"), re.M)
    for command, expected in steps:
        printed = shell(command)
        agrees = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
        assert agrees, f"{command}\n{printed}"
    check_python(blocks("walkthrough.md", "pycon"))
    assert pq.read_table("rounds.parquet").num_rows == 1314
    assert len(Path("bouts.csv").read_text().splitlines()) == 1 + 400
    assert (
        Path("calibration.png").read_bytes()[:4]
        == Path("career.png").read_bytes()[:4]
        == b"\x89PNG"
    )


def test_the_reference_pages_commands_run(shell):
    shell("python docs/sample_data.py")
    commands = (blocks("analysis.md", "sh") + blocks("exports.md", "sh")).splitlines()
    assert commands
    for command in commands:
        assert shell(command) or "--output" in command
