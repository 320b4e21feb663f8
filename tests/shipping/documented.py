"""The Redis users that the manual gives, made from its own words."""

import re

import redis

from tests.shipping.processes import ROOT


def add_user(url, name, password):
    manual = (ROOT / "docs" / "deploy.md").read_text()
    (line,) = re.findall(rf"^ACL SETUSER {name} .*", manual, re.MULTILINE)
    with redis.Redis.from_url(url) as admin:
        admin.execute_command(*line.replace("PASSWORD", password).split())
