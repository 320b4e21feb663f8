"""One season gives the same views from every format and layout."""

import json

import orjson
import pytest

from roundcast.errors import BadInput
from roundcast.models.codec import dump_event
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.reading.files import SheetOptions, read_files
from roundcast.simulation.season import simulate_season
from tests.reading.sheets import LEAGUE_HEADER, as_csv, as_dict, as_xlsx

ROUND_HEADER = ["match_id", "round", "date", "home", "away", "home_fighter", "away_fighter"]
ROUND_HEADER += ["home_points", "away_points", "method", "weight_class", "phase"]


def finished_season():
    """A simulated season's standing schedules and results, in the fields that sheets have."""
    kept = {*ROUND_HEADER, "type", "season", "rounds"}
    facts = {}
    for event in sorted(simulate_season(seed=7, matches=30), key=lambda event: event.revision):
        if event.type in ("match_scheduled", "round_result"):
            fields = {name: value for name, value in as_dict(event).items() if name in kept}
            facts[event.subject, event.fact] = fields
    return list(facts.values())


def rounds_with_schedule(events):
    schedules = {(each["season"], each["match_id"]): each for each in events if "home" in each}
    return [
        schedules[each["season"], each["match_id"]] | each for each in events if "round" in each
    ]


def round_rows(events, header=ROUND_HEADER):
    return [header, *([each.get(name) for name in header] for each in rounds_with_schedule(events))]


def fighter_rows(events):
    return [LEAGUE_HEADER.split(",")] + [
        [each.get(name) for name in columns]
        for each in rounds_with_schedule(events)
        for columns in (
            (*ROUND_HEADER[:3], side, f"{side}_fighter", f"{side}_points", *ROUND_HEADER[-3:])
            for side in ("home", "away")
        )
    ]


def views(path, **options):
    return orjson.dumps(score(read_files([path], SheetOptions(**options)).events, Rules()))


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    events = finished_season()
    for event in events:
        if "date" in event:
            # Whether a match is over depends on today's date, so these are long past.
            event["date"] = "2020" + event["date"][4:]
    path = tmp_path_factory.mktemp("season") / "season.jsonl"
    path.write_text("\n".join(map(json.dumps, events)))
    return events, views(path)


@pytest.mark.parametrize("layout", [round_rows, fighter_rows])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_season_has_identical_views_in_every_layout_and_format(season, layout, suffix, tmp_path):
    events, expected = season
    rows = layout(events)
    separator = "\t" if suffix == "tsv" else ","
    path = tmp_path / f"season.{suffix}"
    path.write_bytes(as_xlsx({"A": rows}) if suffix == "xlsx" else as_csv(rows, separator).encode())
    assert views(path, season="2026", home_first=True) == expected


def test_real_judges_cards_give_the_same_events_as_a_sheet(shared_data, tmp_path):
    original = read_files([shared_data / "judges-cards" / "events.jsonl"]).events
    path = tmp_path / "cards.csv"
    rows = round_rows([as_dict(event) for event in original], ["season", *ROUND_HEADER])
    path.write_bytes(as_csv(rows).encode())
    assert sorted(map(dump_event, read_files([path]).events)) == sorted(map(dump_event, original))


def test_the_problems_of_every_file_come_together(tmp_path):
    (tmp_path / "a.jsonl").write_text("{}")
    (tmp_path / "b.csv").write_text("")
    with pytest.raises(BadInput) as refused:
        read_files([tmp_path / name for name in ("a.jsonl", "b.csv", "c.xlsx")])
    causes = [problem.cause for problem in refused.value.problems]
    assert causes == ["is required", "is empty", "No such file or directory"]


def test_a_sheet_that_overwrites_another_is_warned_of(tmp_path):
    paths = [tmp_path / "2025.csv", tmp_path / "2026.csv"]
    for points, path in enumerate(paths):
        path.write_text(f"match_id,round,home_points,away_points\n6,1,{points},0")
    warnings = read_files(paths, SheetOptions(season="2026")).warnings
    assert f"rows of {paths[0]} are replaced" in warnings[-1]
