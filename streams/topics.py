"""The two topics, and which events travel on each."""

from enum import StrEnum


class Topic(StrEnum):
    ROUNDS = "round-results"
    BOUTS = "bout-completed"

    def within(self, namespace: str) -> str:
        return f"{namespace}.{self}"

    @staticmethod
    def of(unit: str) -> "Topic":
        return Topic.ROUNDS if unit.startswith("seasons/") else Topic.BOUTS
