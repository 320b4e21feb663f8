"""The two topics of a namespace."""

from enum import StrEnum


class Topic(StrEnum):
    ROUNDS = "round-results"
    BOUTS = "bout-completed"

    def within(self, namespace: str) -> str:
        return f"{namespace}.{self}"
