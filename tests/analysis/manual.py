"""Runs the examples of a page of the manual."""

import doctest
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return "".join(
        re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)
    )


def check_python(text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "the manual", None, 0)
    outcome = doctest.DocTestRunner(verbose=False).run(examples)
    assert outcome.attempted
    assert not outcome.failed
