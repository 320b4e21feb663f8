from pathlib import Path

import pytest

from tests.promises.surface import as_text, each_choice, from_text, surface

PROMISED = Path(__file__).with_name("promised.txt")


@pytest.fixture(scope="module")
def promised():
    return list(each_choice(from_text(PROMISED.read_text(encoding="utf-8"))))


@pytest.fixture(scope="module")
def offered():
    return list(each_choice(surface()))


def test_nothing_that_was_promised_is_removed_or_changed(promised, offered):
    if broken := [promise for promise in promised if promise not in offered]:
        advice = "Users depend on these. Put them back, and add anything new beside them"
        pytest.fail(f"{advice}:\n\n{as_text(broken)}", pytrace=False)


def test_nothing_becomes_public_by_accident(promised, offered):
    if new := [promise for promise in offered if promise not in promised]:
        advice = f"These can never be taken back. If you mean them, add them to {PROMISED.name}"
        pytest.fail(f"{advice}, and to docs/:\n\n{as_text(new)}", pytrace=False)
