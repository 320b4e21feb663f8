"""What users have stored with each release. Never edit one of these files to make a test pass."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

VERSION_1 = Path(__file__).with_name("version_1")
VERSION_2 = Path(__file__).with_name("version_2")
VERSION_3 = Path(__file__).with_name("version_3")
APPENDED_MS = 1_750_000_000_000


def records(version, name="records.jsonl"):
    return (version / name).read_bytes().splitlines()


def restore_log(version, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "log.sqlite")) as database:
        database.executescript((version / "log.sql").read_text(encoding="utf-8"))


def topic_of(sent):
    is_result = sent["type"] in ("bout_completed", "bout_voided") or (
        sent["type"] == "person_merged" and "pool" in sent
    )
    return "bout-completed" if is_result else "round-results"


def part_of(whole, like):
    """Without the fields that `like` lacks, such as those added by later releases."""
    if isinstance(like, list) and len(whole) == len(like):
        return list(map(part_of, whole, like))
    if not isinstance(like, dict):
        return whole
    return {name: part_of(whole[name], value) for name, value in like.items()}


def assert_results(read_view, results):
    for path, expected in results.items():
        assert _rounded(part_of(read_view(path), expected)) == _rounded(expected), path


def _rounded(view):
    return json.loads(json.dumps(view), parse_float=lambda number: round(float(number), 6))
