"""Pools to put questions to: folded at once, or kept by an agent in a store."""

import datetime as dt

from roundcast.models.core.standing import standing
from roundcast.models.core.topics import Topic
from roundcast.models.parameters import Parameters
from roundcast.models.questions import MatchupQuestion, SearchQuestion, directory_in
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_unit
from roundcast.streams.queries import ask_unit
from roundcast.streams.store.memory import MemoryStore
from tests.streams.agent import KEYS, Agent

TODAY = dt.date(2030, 1, 1)


def folded(events, **parameters):
    ((path, subjects),) = standing(events).items()
    return fold_unit(path, subjects, Rules(parameters=Parameters(**parameters)))


def matchup(unit, red, blue, date=None):
    return MatchupQuestion.of(unit.path, red, blue, date).answer(unit, TODAY)


def search(unit, text):
    return SearchQuestion(text).answer([directory_in(unit)])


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
        return ask_unit(self, KEYS, path, question)
