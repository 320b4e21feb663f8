"""Any view, as a person wants to read it. One with no page of its own is listed by field."""

from operator import itemgetter

from roundcast.analysis import air_pages, card_pages, career_pages, season_pages
from roundcast.analysis.figures import counted
from roundcast.analysis.page import Page, label, words
from roundcast.analysis.source import View
from roundcast.models.core import paths


def print_view(
    path: str, view: View, *, limit: int | None = None, unqualified: bool = False
) -> None:
    page = Page(limit)
    match paths.split(path):
        case ["seasons", _, *rest]:
            _season(page, rest, view, unqualified)
        case ["cards"]:
            card_pages.cards(page, view)
        case ["cards", _]:
            card_pages.card(page, view)
        case ["cards", _, "bouts", _]:
            card_pages.bout(page, view)
        case ["air"]:
            air_pages.channels(page, view)
        case ["air", _]:
            air_pages.channel(page, view)
        case ["brands"]:
            air_pages.brand_sets(page, view)
        case ["brands", _]:
            air_pages.brands(page, view)
        case ["boxing" | "mma" as sport, pool, *rest]:
            _pool(page, sport, pool, rest, view)
        case _:
            _service(page, path, view)
    page.print()


def _season(page: Page, parts: list[str], view: View, unqualified: bool) -> None:
    match parts:
        case ["matches"] | ["teams", _]:
            season_pages.matches(page, view)
        case ["highlights"]:
            season_pages.matches(page, {**view, "matches": view["comebacks"]})
        case ["matches", _]:
            season_pages.match(page, view)
        case ["fighters"] | ["leaderboards", *_]:
            season_pages.leaderboard(page, view, unqualified)
        case ["fighters", _]:
            season_pages.fighter(page, view)
        case ["teams"] | ["standings", _]:
            season_pages.teams(page, view)
        case _:
            _fields(page, view)


def _pool(page: Page, sport: str, pool: str, parts: list[str], view: View) -> None:
    match sport, *parts:
        case "boxing", "ranking", *_:
            career_pages.boxing_ranking(page, view, pool)
        case "boxing", "athletes", _:
            career_pages.boxer(page, view)
        case "mma", "ranking" | "contenders", *_:
            career_pages.mma_ranking(page, view, pool)
        case "mma", "athletes", _:
            career_pages.fighter(page, view)
        case "mma", "athletes", _, "history":
            career_pages.history(page, view)
        case _:
            _fields(page, view)


def _service(page: Page, path: str, view: View) -> None:
    match path:
        case "live":
            page.title(f"{counted(view['count'], 'match', 'matches')} under way")
            teams = words("Home", itemgetter("home")), words("Away", itemgetter("away"))
            page.table(view["matches"], *teams, label("View", itemgetter("path")))
        case "seasons":
            page.title(counted(view["count"], "season"))
            link = label("View", lambda row: f"{row['path']}/matches")
            page.table(view["seasons"], words("Season", itemgetter("season")), link)
        case "pools":
            page.title(counted(view["count"], "pool"))
            names = words("Sport", itemgetter("sport")), words("Pool", itemgetter("pool"))
            page.table(view["pools"], *names, label("View", lambda row: f"{row['path']}/ranking"))
        case "rejects":
            _rejects(page, view)
        case _:
            _fields(page, view)


def _rejects(page: Page, view: View) -> None:
    """Not a table: the cause is the point, and must not be cut short."""
    page.title(counted(view["count"], "rejected record"))
    for reject in view["rejects"][: page.limit]:
        page.gap()
        page.note(f"{reject['topic']}, partition {reject['partition']}, offset {reject['offset']}")
        page.line(reject["cause"])


def _fields(page: Page, view: View) -> None:
    for name, value in view.items():
        page.line(f"{name}: {value}")
