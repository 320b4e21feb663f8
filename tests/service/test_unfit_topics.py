"""A topic that forgets events is refused before any wrong view is written."""

import pytest
import redis
from aiokafka import TopicPartition
from aiokafka.admin import NewTopic, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from tests.harness import Serve, roundcast, wait_until
from tests.service.plain_clients import administer, views_in
from tests.streams.feeds import as_lines, result, schedule

MATCH = "seasons/2026/matches/6"
FIT = {"retention.ms": "-1", "message.timestamp.type": "LogAppendTime"}


def create(kafka, topic, config):
    async def try_to(admin):
        answer = await admin.create_topics([NewTopic(topic, 1, 1, topic_configs=config)])
        return not answer.topic_errors[0][1]

    wait_until(lambda: administer(kafka, try_to))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cleanup.policy": "compact"}, "is compacted"),
        ({"retention.ms": "604800000"}, "set retention.ms=-1"),
        ({"retention.bytes": "1000000"}, "set retention.bytes=-1"),
        ({"message.timestamp.type": "CreateTime"}, "set message.timestamp.type=LogAppendTime"),
    ],
)
def test_a_topic_with_the_wrong_settings_is_refused(kafka, on_kafka, namespace, config, message):
    create(kafka, f"{namespace}.round-results", FIT | config)
    refused = roundcast("worker", "--topic", "round-results", *on_kafka)
    assert refused.returncode == 1
    assert message in refused.stderr


def test_a_topic_without_its_beginning_never_rebuilds_a_view(tmp_path, kafka, on_kafka, namespace):
    topic = f"{namespace}.round-results"
    with Serve(tmp_path, *on_kafka, "--partitions", 1) as serve:
        serve.publish(schedule(), result(1), result(2))
        serve.wait_until_idle()
        cut = {TopicPartition(topic, 0): RecordsToDelete(before_offset=2)}
        administer(kafka, lambda admin: admin.delete_records(cut))
        for command in ("rebuild", "verify", "replay"):
            assert "has lost its beginning" in serve.run(command).stderr
        serve.publish(result(3))
        serve.wait_for(MATCH, lambda match: match["home_score"] == 3)

        with redis.Redis.from_url(serve.redis_url) as client:
            client.delete(*client.keys(f"{namespace}:*"))
        wait_until(lambda: "has lost its beginning" in (serve.health()["cause"] or ""))
        assert serve.view(MATCH) is None


def test_a_recreated_topic_is_noticed_and_taken_only_by_a_rebuild(
    tmp_path, kafka, on_kafka, namespace
):
    topic = f"{namespace}.round-results"
    with Serve(tmp_path, *on_kafka, "--partitions", 1) as serve:
        serve.publish(schedule(), result(1))
        serve.wait_until_idle()
        before = views_in(serve.redis_url, namespace)
        administer(kafka, lambda admin: admin.delete_topics([topic]))
        create(kafka, topic, FIT)
        others = [schedule(season="new"), *(result(n, season="new") for n in range(1, 6))]
        assert serve.run("publish", "-", stdin=as_lines(others)).returncode == 0

        wait_until(lambda: "was recreated" in (serve.health()["cause"] or ""))
        assert "was recreated" in serve.run("worker").stderr
        assert views_in(serve.redis_url, namespace) == before

        assert serve.run("rebuild").returncode == 0
        assert serve.view(MATCH) is None
        serve.publish(result(6, season="new"))
        serve.wait_for("seasons/new/matches/6", lambda match: match["home_score"] == 6)


def test_a_topic_compacted_later_stays_on_air_but_rebuilds_nothing(
    tmp_path, kafka, on_kafka, namespace
):
    compacted = FIT | {"cleanup.policy": "compact"}
    topic = ConfigResource(ConfigResourceType.TOPIC, f"{namespace}.round-results", compacted)
    with Serve(tmp_path, *on_kafka) as serve:
        administer(kafka, lambda admin: admin.alter_configs([topic]))
        wait_until(lambda: "is compacted" in serve.output)
        serve.publish(schedule())
        serve.wait_for(MATCH)
        assert "is compacted" in serve.run("verify").stderr
        with redis.Redis.from_url(serve.redis_url) as client:
            client.delete(*client.keys(f"{namespace}:*"))
        wait_until(lambda: "is compacted" in (serve.health()["cause"] or ""))
        assert serve.view(MATCH) is None
