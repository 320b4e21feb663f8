import json

from roundcast.models.codec import parse_event
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.wp_tables.library import Library
from tests.harness import Serve, wait_until
from tests.service.plain_clients import views_in
from tests.streams.feeds import as_lines, result, schedule

MATCH = "seasons/2026/matches/6"


def test_a_table_fitted_on_real_bouts_scores_them_through_kafka(
    tmp_path, on_kafka, namespace, shared_data
):
    cards = shared_data / "judges-cards" / "events.jsonl"
    events = [json.loads(line) for line in cards.read_text().splitlines()]
    for event in events:
        if event["type"] == "match_scheduled" and event["season"] == "ufc-2024":
            event["table"] = "judges"
    with Serve(tmp_path, *on_kafka) as serve:
        assert serve.run("table", "fit", cards, "--name", "judges").returncode == 0
        serve.publish(*events)
        serve.wait_until_idle()
        views = views_in(serve.redis_url, namespace)
    parsed = (parse_event(json.dumps(event).encode()) for event in events)
    assert views.items() <= score(parsed, Rules(Library(tmp_path / "tables"))).items()
    for season, table in (("ufc-2024", "judges"), ("ufc-2023", "tbl-2026.1")):
        matches = views[f"seasons/{season}/matches"]["matches"]
        assert {match["table"] for match in matches} == {table}
        assert None not in [match["home_wp"] for match in matches]


def test_a_table_that_arrives_late_scores_its_matches_and_may_never_change(tmp_path):
    def fit(matches):
        rounds = [result(n, int(n != m), int(n == m), str(m)) for m in matches for n in (1, 2, 3)]
        season = as_lines([*(schedule(str(m), rounds=3) for m in matches), *rounds])
        fitted = serve.run("table", "fit", "-", "--name", "short", stdin=season)
        assert fitted.returncode == 0, fitted.stderr

    with Serve(tmp_path) as serve:
        serve.publish(schedule(table="short", rounds=3), result(1))
        serve.wait_until_idle()
        assert serve.view(MATCH)["home_wp"] is None
        fit(range(30))
        before = serve.wait_for(MATCH, lambda match: match["home_wp"])["home_wp"]
        assert serve.run("verify").returncode == 0

        (tmp_path / "tables" / "short.json").unlink()
        fit(range(40))
        serve.stop()
        serve.start()
        serve.wait_until_idle()
        assert "have changed: rebuilding" in serve.output
        wait_until(lambda: serve.view(MATCH)["home_wp"] != before)
