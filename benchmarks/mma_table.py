"""Fit MMA's bout table on early UFC bouts, and judge it on later ones.

    python -m benchmarks.mma_table "data/clean/UFC Stats" --output mma-2026.1.json

The folder is what `roundcast import ufcstats` reads, with judges.csv and deductions.csv.
docs/tables.md explains the model and the results.
"""

import csv
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from roundcast.importers.ufcstats import import_ufcstats_cards
from roundcast.models.cards import bout_sample_of
from roundcast.wp_tables.bouts.calibration import live_forecasts
from roundcast.wp_tables.bouts.evidence import SCALES
from roundcast.wp_tables.bouts.fitting import fit_bout_table
from roundcast.wp_tables.bouts.recipe import BoutRecipe, Figure
from roundcast.wp_tables.bouts.sample import Fought
from roundcast.wp_tables.bouts.table import BoutTable, build_bout_table
from roundcast.wp_tables.table_file import dump_table

FORMATS = ("3 Rnd (5-5-5)", "5 Rnd (5-5-5-5-5)")
BINS = 10
# Where the search starts. Only `surprise` is not fitted.
GUESS = BoutRecipe(
    name="guess",
    source="Round numbers",
    rounds=3,
    round_edge=1.0,
    drift=0.75,
    stoppage_base=-2.25,
    stoppage_first=0.5,
    stoppage_last=-0.5,
    stoppage_edge=0.5,
    margins=[
        [1e-4, 0.01, 0.44, 0.002, 0.44, 0.01, 1e-4],
        [1e-6, 1e-5, 0.004, 1e-4, 0.04, 0.006, 1e-4],
        [1e-7, 1e-6, 1e-4, 1e-5, 0.002, 0.002, 1e-4],
    ],
    figures={name: Figure(weight=0.3, share=1 / len(SCALES)) for name in SCALES},
    dominance_winner=1.0,
    dominance_edge=0.25,
    scorer_other_winner=0.16,
    scorer_other_margin=0.05,
    surprise=0.002,
    mean_swing=0.2,
)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--fit-from", default=2008, show_default=True)
@click.option("--test-from", default=2019, show_default=True, help="The fit stops before it.")
@click.option("--test-until", default=2024, show_default=True, help="The last year that is judged.")
@click.option("--output", type=Path, help="Save the table here.")
def main(folder: Path, fit_from: int, test_from: int, test_until: int, output: Path | None) -> None:
    bouts = read_bouts(folder)
    early = [bout for year, bout in bouts if fit_from <= year < test_from]
    later = [bout for year, bout in bouts if test_from <= year <= test_until]
    recipe = fit_bout_table("mma-2026.1", early, GUESS).recipe
    source = f"Fitted on {len(early):,} UFC bouts of {fit_from} to {test_from - 1}"
    table = build_bout_table(recipe.model_copy(update={"source": source}))
    if output:
        output.write_text(dump_table(table), encoding="utf-8")
    print(table.recipe.model_dump_json(), end="\n\n")
    print_winners(table, [bout for bout in later if bout.outcome != 0.5])
    print_rounds(table, later)
    print_stoppages(table, later)


def read_bouts(folder: Path) -> list[tuple[int, Fought]]:
    """Those of three or five full rounds, each with its year."""
    with (folder / "bouts.csv").open(newline="", encoding="utf-8-sig") as file:
        usual = {row["id"] for row in csv.DictReader(file) if row["round_time_format"] in FORMATS}
    events = [event for event in import_ufcstats_cards(folder).events if event.bout_id in usual]
    years = {event.bout_id: event.date.year for event in events if event.type == "bout_scheduled"}
    bouts = bout_sample_of(events).by_sport["mma"]
    return [(years[bout.key.rpartition("/")[2]], bout) for bout in bouts]


def from_statistics(bout: Fought) -> Fought:
    rounds = (one._replace(official=(), deductions=0) for one in bout.completed)
    return bout._replace(completed=tuple(rounds))


def print_winners(table: BoutTable, decided: Sequence[Fought]) -> None:
    bouts = [from_statistics(bout) for bout in decided]
    states = [bout for bout in bouts for _ in bout.live_rounds]
    won = [bout.outcome for bout in states]
    print(f"The winner, from statistics alone, in {len(states):,} states after a round")
    print_scores("never updated", [bout.opening for bout in states], won)
    print_scores(table.name, live_forecasts(table, bouts), won)

    ended = [bout for bout in bouts if bout.ending == "decision"]
    said = [table.odds(bout.rounds, bout.opening, bout.completed).now.red_wp for bout in ended]
    print(f"The winner of {len(ended):,} decisions, at the last bell")
    print_scores(table.name, said, [bout.outcome for bout in ended])


def print_rounds(table: BoutTable, bouts: Sequence[Fought]) -> None:
    said, given, named = [], [], []
    for bout in bouts:
        odds = table.odds(bout.rounds, bout.opening, from_statistics(bout).completed)
        for one, chance in zip(bout.completed, odds.round_probabilities, strict=True):
            cards = [margin for margin in one.official if margin is not None]
            said += [chance] * len(cards)
            given += [(np.sign(margin) + 1) / 2 for margin in cards]
            named += [(chance - 0.5) * one.panel_margin > 0] if cards else []
    print(f"A judge's card, in {len(named):,} rounds. It names {np.mean(named):.1%} of winners")
    print_scores(table.name, said, given)


def print_scores(name: str, forecasts: Sequence[float], outcomes: Sequence[float]) -> None:
    said, won = np.array(forecasts), np.array(outcomes)
    loss = -np.mean(won * np.log(said) + (1 - won) * np.log1p(-said))
    both = calibration_error(np.append(said, 1 - said), np.append(won, 1 - won))
    print(
        f"  {name:<14} log loss {loss:.4f}, calibration error {both:.4f}; "
        f"from red's side alone {calibration_error(said, won):.4f}, "
        f"where it said {said.mean():.1%} and red won {won.mean():.1%}"
    )


def calibration_error(said: np.ndarray, won: np.ndarray) -> float:
    """The gap between said and won in bins of equal width, weighted by their counts."""
    return float(np.abs(np.bincount((said * BINS).astype(int), said - won)).sum() / len(said))


def print_stoppages(table: BoutTable, bouts: Sequence[Fought]) -> None:
    rows = []
    for bout in bouts:
        outlooks = table.odds(bout.rounds, bout.opening, bout.live_rounds).outlooks
        for over, outlook in enumerate(outlooks):
            stopped = bout.ending == "stoppage" and over == len(bout.completed)
            rows.append((bout.rounds, over + 1, *outlook[1:], stopped))
    length, number, leverage, said, stopped = np.array(rows).T
    print(f"Stoppages, said and seen. The mean leverage is {leverage.mean():.2f}")
    for rounds, one in sorted(set(zip(length, number, strict=True))):
        here = (length == rounds) & (number == one)
        shares = f"{said[here].mean():6.1%} {stopped[here].mean():6.1%}"
        print(f"  round {one:.0f} of {rounds:.0f} {shares} in {here.sum():,}")


if __name__ == "__main__":
    main()
