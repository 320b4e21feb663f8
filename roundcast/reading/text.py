"""Bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import math
import re
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from roundcast.reading.findings import EXAMPLES_SHOWN, quoted, refusal

# Those that we read, the likelier first. The library's own order can put valid UTF-8 last.
_RANKS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
# Python's codecs for escapes and host names are slow, or give halves of characters.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined", "utf-7")
_ASCII = re.compile(r"[\x00-\x7f]")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")


def decode(data: bytes, name: str | None, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with `\\n` line ends and no byte-order mark, and a warning if it is in doubt.

    A file has a `name`, and a request has none. Only a byte-order mark outranks `encoding`.
    """
    option = "--encoding" if name else "charset"
    found = _recognised(data)
    doubt = None
    if encoding and not (found and found.bom):
        text = _decode_as(data, name, encoding, option)
        if found and found.encoding == "utf_8" and str(found) != text:
            doubt = f"looks like UTF-8, but {option} says {encoding}"
    elif found:
        text = str(found)
        if found.encoding == "cp1252":
            doubt = "not Unicode, so read as Windows-1252"
    else:
        cause = f"not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8, or give {option}"
        raise refusal(name, cause)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves marks inside, and DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text, [_warning(text, name, doubt, option)] if doubt else []


def place(name: str | None, within: str) -> str:
    return f"{name}, {within}" if name else within


def _recognised(data: bytes) -> CharsetMatch | None:
    # Names, ids and figures look like noise to the library, so no amount of noise rules text out.
    matches = from_bytes(
        data, cp_isolation=list(_RANKS), threshold=math.inf, preemptive_behaviour=False
    )
    readings = [each for match in matches for each in (match, *match.submatch)]
    readings.sort(key=lambda each: _RANKS[each.encoding])
    return next((each for each in readings if _is_text(str(each))), None)


def _is_text(text: str) -> bool:
    """Every sheet and event has some ASCII, and none has a NUL."""
    return not text or ("\0" not in text and bool(_ASCII.search(text)))


def _decode_as(data: bytes, name: str | None, encoding: str, option: str) -> str:
    wrong = f"not valid {encoding} text; correct {option}, or leave it out"
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(place(name, f"line {line}"), wrong) from None
    except (LookupError, ValueError):
        raise refusal(option, f"{quoted(encoding)} is not known; try cp1250") from None
    if not _is_text(text):
        raise refusal(name, wrong)
    return text


def _warning(text: str, name: str | None, doubt: str, option: str) -> str:
    """Shows the first accented words, by which a person can tell if the encoding is right."""
    words = list(islice(_ACCENTED_WORD.finditer(text), EXAMPLES_SHOWN))
    line = text.count("\n", 0, words[0].start() if words else 0) + 1
    examples = ", ".join(dict.fromkeys(quoted(word[0]) for word in words)) or quoted(text)
    return (
        f"{place(name, f'line {line}')}: {doubt}, which gives {examples}; "
        f"if that is wrong, name the right encoding with {option}"
    )
