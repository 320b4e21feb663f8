"""Bytes to text, in the encodings that editors and spreadsheets save."""

import json
import re

from roundcast.reading.findings import quoted, refusal

_NOT_ASCII_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")
# What other code pages look like when read as Windows-1252: Cyrillic, Greek and Asian names
# become runs of accents, and Mac and Central European letters become symbols within a word.
_NOT_WESTERN = re.compile(
    r"[À-ÿ]{4}|[A-Za-z][‚ƒ„†‡ˆ‰‹˜›¡-¬¯±³µ¶¸¹¼-¿]+[A-Za-z]|[a-zœ][–—][a-z–—]|[a-z][ŠŒŽŸ]"
)
_SAMPLE_CHARACTERS = 2**20
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]")


def decode(data: bytes, name: str | None, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with `\\n` line ends and no byte-order mark, and a warning if it took a guess."""
    detected = json.detect_encoding(data)
    chosen = encoding if encoding and detected == "utf-8" else detected
    warnings = []
    try:
        text = data.decode(chosen)
    except LookupError:
        raise refusal("--encoding", f"{quoted(chosen)} is not known; try cp1250") from None
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        line = data.count(b"\n", 0, start) + 1
        position = place(name, f"line {line}")
        if chosen != "utf-8" or encoding:
            raise refusal(position, f"not valid {chosen.removesuffix('-sig')} text") from None
        text = _as_windows_1252(data, start, position)
        example = _NOT_ASCII_WORD.search(text, max(start - 20, 0))
        warnings.append(
            f"{position}: not UTF-8, so read as Windows-1252, which gives "
            f"{quoted(example[0] if example else '')}; if that is wrong, give --encoding"
        )
    if "\0" in text:
        raise refusal(name, "not a text file: it holds NUL bytes")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves marks inside, and DOS tools end a file with Ctrl-Z.
    return text.replace("\ufeff", "").removesuffix("\x1a"), warnings


def place(name: str | None, within: str) -> str:
    return f"{name}, {within}" if name else within


def _as_windows_1252(data: bytes, start: int, position: str) -> str:
    if _UTF8_LETTER.search(data):
        cause = "mixes UTF-8 with another encoding; save it as UTF-8, or give --encoding"
        raise refusal(position, cause)
    text = data.decode("cp1252", "replace")
    if "\ufffd" in text or _NOT_WESTERN.search(text, max(start - 1, 0), start + _SAMPLE_CHARACTERS):
        raise refusal(
            position,
            "not UTF-8, and its encoding is unclear; save it as UTF-8, "
            "or give --encoding, such as cp1250, cp1251, cp1252 or mac-roman",
        )
    return text
