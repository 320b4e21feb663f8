from roundcast import client
from roundcast.settings import Settings
from tests.shipping.processes import ROOT, run
from tests.streams.feeds import as_events, result


def test_the_example_feed_and_roundcast_put_a_season_on_one_partition(tmp_path, kafka, namespace):
    settings = Settings(kafka=kafka.address, namespace=namespace)
    client.publish(settings, as_events(result(2, season="example")))
    feed = run(["python", ROOT / "examples" / "feed.py", kafka.address, namespace], tmp_path)
    assert feed.returncode == 0, feed.stderr
    records = [record for record, _ in client.logged_arrivals(settings, "seasons/example")]
    assert len(records) == 4
    assert len({record.partition for record in records}) == 1
