"""The Redis users and the Kafka rights that the manual gives, made from its own words."""

import re

import redis

from tests.shipping.processes import ROOT

MANUAL = ROOT / "docs" / "deploy.md"


def add_user(url, name, password):
    (line,) = re.findall(rf"^ACL SETUSER {name} .*", MANUAL.read_text(), re.MULTILINE)
    with redis.Redis.from_url(url) as admin:
        admin.execute_command(*line.replace("PASSWORD", password).split())


def kafka_rights(who, namespace):
    """Each as its operation, kind of resource and name."""
    rows = re.findall(rf"^\| {who} \| (.*) \| (Topic|Group)s? (.*) \|$", MANUAL.read_text(), re.M)
    assert rows
    return {
        (operation, kind.lower(), name.replace("roundcast", namespace))
        for operations, kind, names in rows
        for operation in re.findall(r"`(.*?)`", operations)
        for name in re.findall(r"`(.*?)`", names)
    }
