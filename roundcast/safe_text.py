"""Users' text, made harmless for the program that will show it."""

import re

# Spreadsheets skip leading white space before they look for a formula, and take full-width signs.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Control characters, line separators, and the marks that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. Numbers must not be passed through it."""
    return f"'{text}" if _FORMULA.match(text) else text


def terminal_safe(text: str) -> str:
    """Text on one line that cannot act on a terminal: an escape character reads `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
