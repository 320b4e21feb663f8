import json

import pytest
from click.testing import CliRunner

from roundcast.cli import main


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Work in one, with output that is not taken for a terminal."""
    monkeypatch.chdir(tmp_path)
    for name in ("TTY_COMPATIBLE", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def run(empty_folder):
    """Run a command on some events. It must end with `status`."""

    def run(events, *arguments, status=0, **env):
        (empty_folder / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
        arguments = [*arguments, "--from", "events.jsonl"]
        outcome = CliRunner(env=env).invoke(main, arguments, catch_exceptions=False)
        assert outcome.exit_code == status, outcome.output
        return outcome

    return run
