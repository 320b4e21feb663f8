"""The public title bouts, from the importer through real Kafka to real Redis."""

import json
import random

import redis

from roundcast.importers.open_boxing import import_open_boxing
from roundcast.models.codec import dump_event
from roundcast.models.core.differences import differences
from tests.harness import Serve, roundcast


def as_lines(bouts):
    return "".join(dump_event(bout).decode() + "\n" for bout in bouts)


def profiles_in(server, namespace, pool):
    keys = list(server.scan_iter(f"{namespace}:boxing:{pool}:athletes:*", count=5000))
    as_imported = (f'"boxing/{pool}/'.encode(), b'"boxing/titles/')
    profiles = (json.loads(profile.replace(*as_imported)) for profile in server.mget(keys))
    return {profile["id"]: profile for profile in profiles}


def test_title_bouts_give_the_same_profiles_in_any_order_and_offline(
    shared_data, kafka, redis_server, namespace, tmp_path
):
    orders = {
        "oldest": lambda bouts: bouts,
        "newest": lambda bouts: bouts[::-1],
        "shuffled": lambda bouts: random.Random(1).sample(bouts, len(bouts)),
    }
    source = shared_data / "boxing-titles"
    feeds = {pool: order(import_open_boxing(source, pool).events) for pool, order in orders.items()}
    servers = ("--kafka", kafka.address, "--redis", redis_server.url, "--namespace", namespace)
    with Serve(tmp_path, *servers) as serve:
        # In two parts, as one would be scored in a single pass, and its order never tried.
        for part in slice(5000), slice(5000, None):
            lines = "".join(as_lines(feed[part]) for feed in feeds.values())
            published = serve.run("publish", "-", stdin=lines)
            assert published.returncode == 0, published.stderr
            serve.wait_until_idle()
        rankings = [serve.view(f"boxing/{pool}/ranking")["athletes"] for pool in feeds]

    imported = roundcast("import", "open-boxing", source).stdout
    exported = roundcast("export", "athletes", "--format", "jsonl", "--from", "-", stdin=imported)
    offline = {profile["id"]: profile for profile in map(json.loads, exported.stdout.splitlines())}
    assert sum(profile["career"]["bouts"] for profile in offline.values()) == 2 * 6980
    with redis.Redis.from_url(redis_server.url) as server:
        for pool in feeds:
            assert list(differences(profiles_in(server, namespace, pool), offline))[:5] == [], pool
    assert rankings[0]
    assert rankings[0] == rankings[1] == rankings[2]
