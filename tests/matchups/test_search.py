import pytest

from tests.boxing.feed import bout, career
from tests.matchups.pools import folded, matchup, search

NAMES = [
    "Seán O'Malley",
    "T.J. Dillashaw",
    "Georges St-Pierre",
    "Jan Błachowicz",
    "Фёдор Емельяненко",
    "张伟丽",
    "Jon Jones",
    "Paul Jones",
    "Christopherson Li",
    "Christopher Li Li",
]


def names(pool, text):
    return [row["name"] for row in search(pool, text)]


@pytest.fixture(scope="module")
def pool():
    return folded([bout(0, *pair) for pair in zip(NAMES[::2], NAMES[1::2], strict=True)])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *((text, NAMES[:1]) for text in ("SEAN", "omal", "O’Malley", "malley", "o malley")),
        *((text, NAMES[1:2]) for text in ("tj", "T.J.", "dill tj", "t j d")),
        *((text, NAMES[2:3]) for text in ("pierre", "st. pierre")),
        ("blach", NAMES[3:4]),
        ("федор", NAMES[4:5]),
        ("张", NAMES[5:6]),
        ("jones", NAMES[6:8]),
        ("jon jones", NAMES[6:7]),
        ("christophers", NAMES[8:9]),
        ("li li", NAMES[9:]),
        *((text, []) for text in ("ones", "jon smith", "", " - ", "*", "\t\0")),
    ],
)
def test_any_word_or_its_start_finds_a_name_however_it_is_typed(pool, text, found):
    assert names(pool, text) == found


def test_the_whole_name_comes_first_then_whole_words_and_then_the_longer_career():
    lengths = {"Ali": 1, "Ali Kay": 2, "Zed Ali": 3, "Alice Bo": 4, "Alina Bo": 5}
    pool = folded([one for name, bouts in lengths.items() for one in _wins(name, bouts)])
    assert names(pool, "ali") == ["Ali", "Zed Ali", "Ali Kay", "Alina Bo", "Alice Bo"]
    assert len(names(folded(career("Ana", [()] * 30)), "foe")) == 20


def test_a_name_is_found_among_a_crowd_with_each_of_its_words():
    crowd = [bout(0, f"Jo A{number}", f"A{number} Silva") for number in range(300)]
    pool = folded(
        [*crowd, bout(0, {"name": "Jo Silva", "id": "7"}, "Zed Silva"), *_wins("Jo Y", 2)]
    )
    assert names(pool, "jo")[0] == "Jo Y"
    assert names(pool, "jo silva") == ["Jo Silva"]
    assert names(pool, "s jo") == ["Jo Silva"]
    assert names(pool, "silva z") == ["Zed Silva"]
    assert matchup(pool, "Jo Silva", "Zed Silva")["red"]["id"] == "7"


def test_numbers_and_other_scripts_do_not_crowd_out_an_initial():
    initials = "abcdefghijklmnpqrstuvwxyz0123456789абвгдежз张王李刘陈杨黄赵"
    pool = folded([bout(0, initial * 2, "Other") for initial in initials])
    assert [names(pool, initial) for initial in initials] == [[one * 2] for one in initials]


def _wins(name, count):
    return [bout(day, name, "Foe") for day in range(count)]
