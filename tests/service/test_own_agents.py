"""Agents of a user's own, on `AgentApp`, beside a running service."""

from pathlib import Path

import pytest

from tests.harness import Faust, Serve, wait_until
from tests.service.plain_clients import send
from tests.streams.feeds import bout, result, schedule

EXAMPLES = str(Path(__file__).resolve().parents[2] / "examples")
UNRULY = """
import time
from roundcast.streams.agent_app import AgentApp
app = AgentApp("unruly", broker_commit_interval=0.1)

@app.agent(app.round_results)
async def rounds(events):
    async for event in events:
        print(f"saw {type(event).__name__} {event.fact}")
        if event.fact == "round 1":
            raise ZeroDivisionError
        if event.fact == "round 3":
            time.sleep(1000)

@app.agent(app.bout_completed)
async def bouts(events):
    async for event in events:
        print(f"saw {type(event).__name__} {event.red.name}")
"""


@pytest.fixture(params=["embedded", "kafka"])
def serve(request, tmp_path):
    options = request.getfixturevalue("on_kafka") if request.param == "kafka" else []
    with Serve(tmp_path, *options) as running:
        yield running


def seen(agent, word):
    return [line.partition(word)[2].strip() for line in agent.output.splitlines() if word in line]


def test_the_example_alerts_on_high_leverage_and_keeps_a_hold(tmp_path, serve):
    def start():
        return Faust(
            tmp_path, "leverage_alert", "worker", options=serve.options, PYTHONPATH=EXAMPLES
        )

    def level_with_one_left(match_id, home):
        rounds = [result(1, 1, 0, match_id), result(2, 0, 1, match_id)]
        serve.publish(schedule(match_id, home=home, rounds=3), *rounds)

    hold = {"type": "match_hold", "season": "2026", "match_id": "held", "through_round": 0}
    serve.publish(schedule("early"), result(1, match_id="early"), hold)
    level_with_one_left("held", "Held")
    level_with_one_left("6", "Phoenix")
    with start() as agent:
        alerts = wait_until(lambda: seen(agent, "Phoenix v"), explain=lambda: agent.output)
    leverage = serve.view("seasons/2026/matches/6")["leverage"]
    assert set(alerts) == {f"Boston: leverage {leverage:.1f}"}
    assert "Held" not in agent.output

    level_with_one_left("7", "Dallas")
    with start() as again:
        wait_until(lambda: seen(again, "Dallas v"), explain=lambda: again.output)
    assert seen(again, "Phoenix v") == []


def test_an_agent_gets_valid_events_one_at_a_time_and_cannot_harm_scoring(tmp_path, serve, request):
    (tmp_path / "unruly.py").write_text(UNRULY)
    serve.publish(schedule(), bout("1"))
    if "--kafka" in serve.options:
        topic = f"{request.getfixturevalue('namespace')}.round-results"
        send(request.getfixturevalue("kafka"), topic, [b"{", None], key=b"2026")
    agent = Faust(tmp_path, "unruly", "worker", options=serve.options)
    agent.start()
    try:
        wait_until(lambda: len(seen(agent, "saw ")) == 2, explain=lambda: agent.output)
        serve.publish(result(1), result(2), result(3))
        wait_until(lambda: "round 3" in agent.output, explain=lambda: agent.output)
        serve.publish(result(4))
        serve.wait_for("seasons/2026/matches/6", lambda match: match["home_score"] == 4)
    finally:
        agent.kill()
    assert sorted(seen(agent, "saw ")) == [
        "BoutCompleted C. Red",
        "MatchScheduled schedule",
        *(f"RoundResult round {number}" for number in (1, 2, 3)),
    ]
    assert "ZeroDivisionError" in agent.output
