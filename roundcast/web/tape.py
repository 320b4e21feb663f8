"""A bout's tale of the tape as a view, so that it can be streamed and delayed like any other."""

import asyncio
import datetime
from collections.abc import Awaitable, Callable
from contextlib import ExitStack

import orjson

from roundcast.errors import RoundcastError
from roundcast.models.careers import Matchup
from roundcast.models.core import paths
from roundcast.models.core.aggregate import View
from roundcast.models.questions import MatchupQuestion
from roundcast.web.watching import Notify, Watch

RETRY_SECONDS = 2

AskMatchup = Callable[[MatchupQuestion], Awaitable[Matchup]]


class TapeWatch:
    """Asks for the matchup again when the pairing or either career changes."""

    def __init__(self, watch: Watch, ask: AskMatchup, bout_path: str, notify: Notify) -> None:
        self._watch = watch
        self._ask = ask
        self._notify = notify
        self._bout: View | None = None
        self._question: MatchupQuestion | None = None
        self._matchup: Matchup | None = None
        self._is_answered = True
        self._asking = ExitStack()
        self._stop_bout = watch(bout_path, self._on_bout)

    def stop(self) -> None:
        self._stop_bout()
        self._asking.close()

    def _on_bout(self, body: bytes) -> None:
        self._bout = orjson.loads(body)
        if (question := _question_about(self._bout)) != self._question:
            self._asking.close()
            self._question, self._matchup, self._is_answered = question, None, question is None
            if question:
                self._asking.callback(asyncio.create_task(self._keep_asking(question)).cancel)
        self._show()

    async def _keep_asking(self, question: MatchupQuestion) -> None:
        changed = asyncio.Event()
        for athlete in (question.red, question.blue):
            career = f"{question.pool}/athletes/{paths.encode(athlete)}"
            self._asking.callback(self._watch(career, lambda _body: changed.set()))
        while True:
            changed.clear()
            try:
                self._matchup = await self._ask(question)
            except RoundcastError:
                # Meanwhile the names and the opening probability still make a graphic.
                asyncio.get_running_loop().call_later(RETRY_SECONDS, changed.set)
            self._is_answered = True
            self._show()
            await changed.wait()

    def _show(self) -> None:
        if self._is_answered:
            bout, matchup = self._bout, self._matchup
            tape = bout and {"bout": bout, "matchup": matchup and _as_billed(matchup, bout)}
            self._notify(orjson.dumps(tape))


def _as_billed(matchup: View, bout: View) -> View:
    """What the schedule says of an athlete is newer than what the pool has."""
    return {**matchup, **{side: matchup[side] | bout[side]["billed"] for side in ("red", "blue")}}


def _question_about(bout: View | None) -> MatchupQuestion | None:
    """With its date, the answer leaves out the bout's own result and any later one."""
    if not bout or not bout["pool"]:
        return None
    pool, date = paths.join(bout["sport"], bout["pool"]), datetime.date.fromisoformat(bout["date"])
    return MatchupQuestion(pool, bout["red"]["id"], bout["blue"]["id"], date)
