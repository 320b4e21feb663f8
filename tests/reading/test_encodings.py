"""Text reads as it was written, or its reader is told what is in doubt."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from roundcast.cli import main
from roundcast.errors import BadInput
from roundcast.reading.text import decode

BOUTS = (
    "bout_id,date,boxer_a_champion_id,boxer_a_name,boxer_b_champion_id,boxer_b_name,"
    "status,winner,method_of_victory,weight_class,weight_lb\n"
    "1,1950-03-25,7,Jiří Żak,,Bo Blue,FINISHED,BOXER B,KO,Middleweight,160\n"
)
SHEET = "name,id\n{},a1\n"
WESTERN = "ab éÉñøßçŠ’–“"
ANY_LETTERS = st.text(WESTERN + "ИванŁż张伟محمد🥊™", min_size=1, max_size=12)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(ANY_LETTERS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]))
@example("Иванов", "utf-8")
def test_unicode_is_read_without_a_word(name, encoding):
    text = SHEET.format(name)
    assert decode(text.encode(encoding), "ids.csv") == (text, [])


@pytest.mark.parametrize("text", ["[mma] # é\n\nx=1", SHEET.format("Zoë"), SHEET.format("D’Arcy")])
def test_one_accent_in_a_short_windows_file_is_read_with_a_warning(text):
    read, [warning] = decode(text.encode("cp1252"), "ids.csv")
    assert read == text
    assert "not Unicode, so read as Windows-1252" in warning


def test_the_warning_shows_the_words_of_a_file_that_mixes_encodings():
    data = SHEET.format("José").encode("cp1252") + "Zoë,a2\n".encode()
    assert decode(data, "ids.csv")[1] == [
        "ids.csv, line 2: not Unicode, so read as Windows-1252, which gives 'José', 'ZoÃ«'; "
        "if that is wrong, name the right encoding with --encoding"
    ]


def test_a_named_encoding_yields_only_to_a_byte_order_mark():
    text = SHEET.format("Żółć")
    for saved_as in ("cp1250", "utf-8-sig", "utf-16"):
        assert decode(text.encode(saved_as), "ids.csv", "cp1250") == (text, [])
    read, [warning] = decode(SHEET.format("Zoë").encode(), "ids.csv", "cp1252")
    assert read == SHEET.format("ZoÃ«")
    assert "looks like UTF-8, but --encoding says cp1252" in warning


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"name\nZo\xeb\n", "utf-8", "ids.csv, line 2: not valid utf-8 text; correct --encoding"),
        (b"name\nZoe\n\n", "utf-16-le", "ids.csv: not valid utf-16-le text"),
        (b"name\nZo\x8d\n\n", None, "ids.csv: not text in UTF-8, UTF-16 or Windows-1252"),
        (b"name\nZoe\0", None, "ids.csv: not text in"),
        *((b"name", name, "is not known") for name in ("martian", "hex", "unicode_escape", "a\0")),
    ],
)
def test_a_wrong_or_unknown_encoding_is_refused(data, encoding, message):
    with pytest.raises(BadInput, match=message):
        decode(data, "ids.csv", encoding)


def test_an_importer_takes_an_encoding(tmp_path):
    bouts = tmp_path / "bouts.csv"
    bouts.write_text(BOUTS, encoding="cp1250")
    command = ["import", "open-boxing", str(bouts), "--encoding", "cp1250"]
    assert json.loads(CliRunner().invoke(main, command).stdout)["red"]["name"] == "Jiří Żak"
