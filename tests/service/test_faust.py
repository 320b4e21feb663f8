"""The app as a Faust user meets it. These fail if Faust changes what our overrides rely on."""

import asyncio
import json
from contextlib import closing

import redis
from aiokafka import AIOKafkaProducer

from roundcast import publish
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.health import read_heartbeats
from roundcast.streams.store import Keys
from tests.harness import Faust, Process, Serve, roundcast, wait_until
from tests.service.plain_clients import administer, folded, views_in
from tests.service.proxy import Proxy
from tests.streams.feeds import as_events, as_lines, bout, result, schedule

APP = "roundcast.streams.app"


def heartbeats(url, namespace):
    with closing(wiring.open_store(Settings(redis=url))) as store:
        return read_heartbeats(store, Keys(namespace)).fresh()


def finished(process):
    process.start()
    return process.process.wait(90), process.output


def test_faust_lists_both_agents_with_their_topics(tmp_path):
    status, output = finished(
        Faust(tmp_path, APP, "--json", "agents", options=["--namespace", "x"])
    )
    assert status == 0, output
    assert {row["name"].rpartition(".")[2]: row["topic"] for row in json.loads(output)} == {
        "score_rounds": "x.round-results",
        "score_bouts": "x.bout-completed",
    }


def test_fausts_worker_scores_both_topics_in_two_processes(
    tmp_path, on_kafka, kafka, redis_server, namespace
):
    events = [schedule(), result(1), result(2), bout("1"), bout("2", sport="mma")]
    assert roundcast("publish", "-", *on_kafka, stdin=as_lines(events)).returncode == 0
    with Faust(tmp_path, APP, "worker", options=on_kafka) as worker:
        expected = folded(as_events(*events))
        wait_until(
            lambda: views_in(redis_server.url, namespace) == expected, explain=lambda: worker.output
        )
        pids = {one.topic: one.pid for one in heartbeats(redis_server.url, namespace)}
        assert pids["round-results"] == worker.process.pid != pids["bout-completed"]
        group = f"{namespace}.round-results.agents"
        assert administer(kafka, lambda admin: admin.list_consumer_group_offsets(group)) == {}
    assert worker.process.returncode == 0
    assert "Traceback" not in worker.output
    assert heartbeats(redis_server.url, namespace) == []
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]


def test_fausts_worker_names_a_missing_server_in_one_line(tmp_path, kafka):
    status, output = finished(Faust(tmp_path, APP, "worker", options=["--kafka", kafka.address]))
    assert status == 1
    assert "--kafka needs --redis" in output
    assert "Traceback" not in output


def test_an_agent_put_on_the_scoring_app_is_refused(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from roundcast.streams.topics import app, round_results\n"
        "@app.agent(round_results)\n"
        "async def slow(events): ...\n"
    )
    status, output = finished(Faust(tmp_path, "mine", "worker"))
    assert status == 1
    assert "mine.slow could hold up scoring: put it on an AgentApp" in output


def test_aborted_events_are_skipped_and_the_cursor_passes_their_offsets(
    tmp_path, on_kafka, kafka, namespace
):
    async def feed():
        options = {"bootstrap_servers": kafka.address, "transactional_id": namespace}
        async with AIOKafkaProducer(**options) as producer:
            for number, end in ((1, producer.commit_transaction), (2, producer.abort_transaction)):
                await producer.begin_transaction()
                value = json.dumps(result(number)).encode()
                await producer.send_and_wait(f"{namespace}.round-results", value, partition=0)
                await end()

    with Serve(tmp_path, *on_kafka, "--partitions", 1) as serve:
        serve.publish(schedule())
        asyncio.run(feed())
        with redis.Redis.from_url(serve.redis_url) as client:
            (cursors,) = wait_until(lambda: client.keys(f"{namespace}:_:round-results:*:cursors"))
            wait_until(lambda: client.hget(cursors, "0") == b"5")  # Three events and two markers.
        serve.wait_until_idle()
        assert [row["round"] for row in serve.view("seasons/2026/matches/6")["timeline"]] == [1]


def test_a_worker_cut_off_from_redis_leaves_its_partitions_until_it_can_write(
    tmp_path, on_kafka, redis_server, namespace
):
    def shares():
        held = {one.pid: len(one.partitions) for one in heartbeats(redis_server.url, namespace)}
        return held.get(cut_off.process.pid, 0), held.get(other.process.pid, 0)

    command = ["worker", "--topic", "round-results", *on_kafka, "--partitions", 4]
    with (
        Proxy(redis_server.port) as network,
        Process(tmp_path, *command, "--redis", f"redis://127.0.0.1:{network.port}") as cut_off,
        Process(tmp_path, *command) as other,
    ):
        wait_until(lambda: shares() == (2, 2), explain=shares)
        network.cut()
        wait_until(lambda: shares() == (0, 4), explain=shares)
        network.mend()
        wait_until(lambda: shares() == (2, 2), explain=shares)


def test_a_consumer_that_goes_silent_is_replaced(tmp_path, on_kafka):
    (tmp_path / "deaf.py").write_text(
        "from aiokafka import AIOKafkaConsumer\n"
        "from roundcast.streams.app import app\n"
        "from roundcast.streams.scoring import worker\n"
        "worker.SILENCE_LIMIT_S = 1\n"
        "getmany, clients = AIOKafkaConsumer.getmany, []\n"
        "async def first_hears_nothing(self, **options):\n"
        "    clients[:] = clients or [self]\n"
        "    if self is clients[0]:\n"
        "        self.pause(*self.assignment())\n"
        "    return await getmany(self, **options)\n"
        "AIOKafkaConsumer.getmany = first_hears_nothing\n"
    )
    roundcast("publish", "-", *on_kafka, stdin=as_lines([schedule(), result(1)]))
    with Faust(tmp_path, "deaf", "worker", options=on_kafka) as worker:
        show = ["show", "seasons/2026/matches/6", *on_kafka]
        wait_until(lambda: roundcast(*show).returncode == 0, explain=lambda: worker.output)
    assert "the log went silent; reconnecting" in worker.output


def test_a_batch_that_overtakes_its_partitions_assignment_is_fetched_again(tmp_path, on_kafka):
    (tmp_path / "late.py").write_text(
        "from faust.transport.conductor import Conductor\n"
        "from roundcast.streams.app import app\n"
        "from roundcast.streams.scoring import Worker\n"
        "route, note, fetches = Conductor._update_callback_map, Worker.note_fetch, []\n"
        "def route_at_the_second_batch(self, has_records):\n"
        "    note(self, has_records)\n"
        "    fetches.append(has_records)\n"
        "    if sum(fetches) == 2:\n"
        "        route(app.topics)\n"
        "Conductor._update_callback_map = lambda self: None\n"
        "Worker.note_fetch = route_at_the_second_batch\n"
    )
    roundcast("publish", "-", *on_kafka, stdin=as_lines([schedule(), result(1)]))
    show = ["show", "seasons/2026/matches/6", *on_kafka]
    with Faust(tmp_path, "late", "worker", options=on_kafka) as worker:
        wait_until(lambda: worker.process.poll() is not None or roundcast(*show).returncode == 0)
        assert worker.process.poll() is None, worker.output


def test_the_next_fetch_follows_as_soon_as_the_agent_is_done(tmp_path, on_kafka, namespace):
    (tmp_path / "patient.py").write_text(
        "from roundcast.streams.app import app\n"
        "from roundcast.streams.driver import batches\n"
        "batches.AGENT_WAIT_S = 10_000\n"
    )
    connection = {
        flag[2:]: value for flag, value in zip(on_kafka[::2], on_kafka[1::2], strict=True)
    }
    with Faust(tmp_path, "patient", "worker", options=on_kafka) as worker:
        for number in (1, 2, 3):
            publish(result(number), **connection)
            wait_until(
                lambda score=number: (
                    views_in(connection["redis"], namespace)
                    .get("seasons/2026/matches/6", {})
                    .get("home_score")
                    == score
                ),
                explain=lambda: worker.output,
            )
