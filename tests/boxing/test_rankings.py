import pytest
from pydantic import TypeAdapter

from roundcast.models.boxing import VIEWS, BoxingParameters, rank_cards
from roundcast.models.careers import division_key
from tests.boxing.feed import POOL, LivePool, bout, boxer, career, views_of, void

STRONG, FAIR, WEAK = (45, 0), (10, 5), (1, 9)
VETERANS = [
    *career("Retired", [STRONG] * 10, division="Welterweight"),
    *career("Faded", [STRONG] * 30, start=1000, division="Welterweight"),
    *career("Faded", [WEAK] * 10, start=1030, division="LIGHT  heavyweight"),
    *career("Steady", [FAIR] * 10, start=1000, division="Light Heavyweight"),
    *career("Novice", [STRONG] * 9, start=1000, division="Flyweight"),
    *career("Untested", [()] * 10, start=1000, division="Flyweight"),
]


def ids(rows):
    return [row["id"] for row in rows]


def test_the_ranking_lists_active_boxers_with_ten_bouts_and_a_score():
    ranking = views_of(VETERANS)[f"{POOL}/ranking"]
    assert [(row["rank"], row["id"]) for row in ranking["athletes"]] == [
        (1, "faded"),
        (2, "steady"),
    ]
    assert ranking["as_of"] == "2002-11-05"


def test_a_boxer_is_ranked_in_their_latest_division_however_it_is_spelled():
    views = views_of([*VETERANS, bout(1040, "Steady", "Bea")])
    (division,) = views[f"{POOL}/ranking"]["divisions"]
    assert division["path"] == f"{POOL}/ranking/light-heavyweight"
    assert ids(views[division["path"]]["athletes"]) == ["faded", "steady"]
    assert f"{POOL}/ranking/welterweight" not in views


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("LightHeavyweight", "light-heavyweight"),
        ("light-heavy weight", "light-heavyweight"),
        ("Light Weight", "lightweight"),
        ("Super Lightweight", "super-lightweight"),
        ("Minimumweight", "minimumweight"),
        ("Women’s Strawweight", "womens-strawweight"),
        (" - ", None),
    ],
)
def test_a_division_has_one_guessable_key(name, key):
    assert division_key(name) == key


@pytest.mark.parametrize(
    ("by", "division", "expected"),
    [
        ("career", None, ["faded", "steady"]),
        ("last_10", None, ["steady", "faded"]),
        ("all_time", None, ["retired", "faded", "steady"]),
        ("all_time", "welter weight", ["retired"]),
    ],
)
def test_cards_also_rank_by_the_last_ten_and_all_time(by, division, expected):
    cards = [view for path, view in views_of(VETERANS).items() if "/athletes/" in path]
    assert ids(rank_cards(cards, BoxingParameters(), by, division)) == expected


def test_equal_careers_tie_exactly_and_rank_by_id():
    opponents = [(wins, 2) for wins in range(1, 11)]
    events = [*career("Zed", opponents), *career("Ana", opponents[::-1])]
    ana, zed = views_of(events)[f"{POOL}/ranking"]["athletes"]
    assert (ana["id"], zed["id"]) == ("ana", "zed")
    assert ana["p4p"] == zed["p4p"]


def test_a_full_ranking_is_redrawn_only_for_a_change_that_shows():
    pool = LivePool(ranking_min_bouts=1)
    pool.publish(*(bout(0, f"b{n}", boxer(f"foe{n}", n, 1), bout_id=str(n)) for n in range(1, 103)))
    assert ids(pool.idle()[f"{POOL}/ranking"]["athletes"]) == [f"b{n}" for n in range(102, 2, -1)]
    pool.publish(bout(0, "b1", boxer("foe1", 1, 1), "blue", bout_id="1"))
    assert not pool.tasks
    pool.publish(void("50"), void("60"))
    assert pool.idle() == views_of(pool.standing.values(), ranking_min_bouts=1)
    assert "b2" in ids(pool.views[f"{POOL}/ranking"]["athletes"])


def test_every_view_fits_its_published_shape():
    for path, view in views_of(VETERANS).items():
        kind, *rest = path.split("/")[2:]
        ending = {"athletes": "/{athlete_id}", "ranking": "/{division}" if rest else ""}[kind]
        adapter = TypeAdapter(VIEWS["boxing/{pool}/" + kind + ending])
        assert adapter.validate_python(view, strict=True) == view
