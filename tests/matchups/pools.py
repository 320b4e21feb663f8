"""Pools to put questions to: folded at once, or kept by an agent in a store."""

import datetime as dt

from roundcast.models.core.topics import Topic
from roundcast.models.core.versions import current_versions
from roundcast.models.parameters import Parameters
from roundcast.models.questions import MatchupQuestion, SearchQuestion, directory_in
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_aggregate
from roundcast.streams.queries import ask_aggregate
from roundcast.streams.store.memory import MemoryStore
from tests.streams.agent import KEYS, Agent

TODAY = dt.date(2030, 1, 1)


def folded(events, **parameters):
    ((path, subjects),) = current_versions(events).items()
    return fold_aggregate(path, subjects, Rules(parameters=Parameters(**parameters)))


def matchup(aggregate, red, blue, date=None):
    return MatchupQuestion.of(aggregate.path, red, blue, date).answer(aggregate, TODAY)


def search(aggregate, text):
    return SearchQuestion(text).answer([directory_in(aggregate)])


class StoredPools(MemoryStore):
    def __init__(self):
        super().__init__()
        self.on_run = lambda _commands: None
        self.agent = Agent(self, Topic.BOUTS)
        self.agent.settle()

    def run(self, commands, guards=()):
        self.on_run(commands)
        return super().run(commands, guards)

    def take(self, *events, more=0):
        for event in events:
            self.agent.apply(event.model_dump_json().encode(), more)

    def ask(self, path, question):
        return ask_aggregate(self, KEYS, path, question)
