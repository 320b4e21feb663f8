"""How far the store has got through a topic, and whether its views may be written."""

import hashlib
import secrets
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Self

import orjson

from roundcast.errors import Misconfigured
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules

# Raise this with any change to the stored state or to what a view holds. It forces a rebuild.
STATE_VERSION = 1


class NeedsRebuild(Misconfigured):
    """The store was made from another log, or under other rules."""


class Phase(StrEnum):
    ABSORBING = "absorbing"
    """The store may lack events that were already on air. Take in facts, and write no view."""
    SETTLING = "settling"
    """It has them all. Write each unit's views, once."""
    LIVE = "live"


def token() -> str:
    """Random, where a counter would repeat itself after a wipe."""
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Checkpoint:
    """Every read and write is guarded by this, so changing it stops all agents in their tracks."""

    fingerprint: str
    server: str
    epoch: str = field(default_factory=token)
    log: str | None = None
    phase: Phase = Phase.ABSORBING
    barrier: list[tuple[int, int]] | None = None
    """Each partition's end when absorbing began. None until an agent has looked."""
    version: int = STATE_VERSION

    def encode(self) -> bytes:
        return orjson.dumps(asdict(self) | {"nonce": token()})

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        fields = orjson.loads(stored)
        if fields["version"] != STATE_VERSION:
            raise NeedsRebuild(
                f"Redis holds state version {fields['version']}, and this Roundcast has "
                f"{STATE_VERSION}. Run `roundcast rebuild` with the version that you mean to keep"
            )
        del fields["nonce"]
        return cls(**fields | {"phase": Phase(fields["phase"])})


def fingerprint(topic: Topic, rules: Rules) -> str:
    """Career parameters are left out for rounds, so that changing them never halts a match."""
    if topic is Topic.ROUNDS:
        return ""
    parameters = orjson.dumps(rules.parameters.model_dump(mode="json"), option=orjson.OPT_SORT_KEYS)
    return hashlib.sha256(parameters).hexdigest()[:12]
