"""Pictures of a match, a calibration and a career. Only this module needs matplotlib."""

import math
import textwrap
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from roundcast.analysis.figures import counted, fixed, signed
from roundcast.analysis.highlights import credited_fighter, side_that_gained, swing
from roundcast.analysis.lookup import not_found
from roundcast.analysis.source import View
from roundcast.safe_text import terminal_safe
from roundcast.wp_tables.calibration import Calibration

# Okabe and Ito's colours, which the colour-blind can tell apart.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
INK, GREY, PALE = "#222222", "#777777", "#e6e6e6"
WIDE = (9, 5.4)
LONGEST_NAME = 32
FIRST_DAY = np.datetime64("0001-01-01")
NEITHER = "Draw or no contest"
_RESULT_MARKS = {"Win": ("^", GREEN), "Loss": ("v", ORANGE), NEITHER: ("o", GREY)}


def house_style() -> AbstractContextManager[None]:
    return mpl.rc_context(
        {
            "axes.axisbelow": True,
            "axes.edgecolor": GREY,
            "axes.grid": True,
            "axes.grid.axis": "y",
            "axes.spines.right": False,
            "axes.spines.top": False,
            "date.converter": "concise",
            "figure.constrained_layout.use": True,
            "grid.color": PALE,
            "legend.frameon": False,
            "savefig.dpi": 160,
            "svg.fonttype": "none",
            "svg.hashsalt": "roundcast",
            # A name with two dollar signs is not a formula.
            "text.parse_math": False,
        }
    )


def save(figure: Figure, path: Path) -> list[str]:
    """Write the picture, the same bytes every time, and give what the user should know."""
    is_svg = path.suffix.lower() == ".svg"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        figure.savefig(path, metadata={"Date": None} if is_svg else None)
    if not is_svg and any("missing from font" in str(warning.message) for warning in caught):
        return ["the font lacks some letters of a name; an SVG leaves them to the viewer's fonts"]
    return []


def match(view: View) -> Figure:
    rows = [row for row in view["timeline"] if row["home_wp_after"] is not None]
    if not rows:
        why = "".join(f"; {warning}" for warning in view["warnings"])
        raise not_found(f"match {view['match_id']!r} has no scored round to plot{why}")
    home, away = _name(view["home"]), _name(view["away"])
    rounds = [0, *(row["round"] for row in rows)]
    home_wp = [rows[0]["home_wp_before"], *(row["home_wp_after"] for row in rows)]

    figure = Figure(figsize=WIDE)
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    details = [f"Season {view['season']}", f"match {view['match_id']}", view["date"]]
    details += [view["status"], f"table {view['table']}"]
    _head(top, f"{home} {view['home_score']}–{view['away_score']} {away}", details)
    top.plot(rounds, home_wp, color=INK, marker="o", markersize=3, clip_on=False)
    for name, colour, side, height in ((home, BLUE, 1, 0.95), (away, ORANGE, -1, 0.05)):
        ahead = [side * (wp - 0.5) >= 0 for wp in home_wp]
        top.fill_between(
            rounds, home_wp, 0.5, ahead, interpolate=True, color=colour, alpha=0.2, linewidth=0
        )
        top.text(
            0.01, height, name, color=colour, weight="bold", va="center", transform=top.transAxes
        )
    top.set(ylim=(0, 1), ylabel="Win probability")
    top.set_yticks([0, 0.25, 0.5, 0.75, 1], ["100%", "75%", "50%", "75%", "100%"])

    margins = [row["home_points"] - row["away_points"] for row in rows]
    colours = [BLUE if margin > 0 else ORANGE if margin < 0 else GREY for margin in margins]
    bottom.bar(rounds[1:], [row["leverage"] for row in rows], color=colours, width=0.7)
    bottom.axhline(1, color=GREY, linestyle=":", linewidth=1)
    bottom.set(xlim=(0, view["rounds"] + 0.5), ylabel="Leverage")
    bottom.set_xlabel("Round, in the colour of its winner")
    bottom.xaxis.set_major_locator(MaxNLocator(13, integer=True))
    _mark_biggest_round(top, rows)
    figure.legend(loc="outside lower center")
    return figure


def _mark_biggest_round(axes: Axes, rows: Sequence[View]) -> None:
    row = max(rows, key=lambda row: abs(swing(row)))
    who = _name(credited_fighter(row, side_that_gained(row)))
    label = f"Biggest swing: {signed(abs(swing(row)))} in round {row['round']}, credited to {who}"
    point = row["round"], row["home_wp_after"]
    axes.plot(*point, "o", markersize=9, color=INK, fillstyle="none", clip_on=False, label=label)


def calibration(result: Calibration) -> Figure:
    figure = Figure(figsize=(6.6, 6.6))
    axes = figure.subplots()
    sample = f"{counted(result.rounds, 'round')} of {counted(result.matches, 'match', 'matches')}"
    _head(axes, "Calibration", [sample, f"fits judged on held-out matches in {result.folds} folds"])
    axes.set_prop_cycle(color=[BLUE, GREEN, ORANGE, PINK], marker=["o", "s", "^", "D"])
    axes.axline((0, 0), slope=1, color=GREY, linestyle=":", linewidth=1, label="perfect")
    for score in result.scores:
        points = [(b.said, b.won) for b in score.bins if b.count]
        label = f"{score.name}: log loss {score.log_loss:.4f}"
        axes.plot(*zip(*points, strict=True), label=label, markersize=5, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Forecast", ylabel="Went on to win")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x")
    axes.legend(loc="upper left")
    return figure


def mma_career(history: View) -> Figure:
    snapshots = history["snapshots"]
    lines = {
        "GOAT score": [snapshot["goat"] for snapshot in snapshots],
        "Rating": [snapshot["rating"] for snapshot in snapshots],
    }
    marks = {"win": "Win", "loss": "Loss"}
    results = [marks.get(snapshot["result"], NEITHER) for snapshot in snapshots]
    return _career(history["name"], [snapshot["date"] for snapshot in snapshots], results, lines)


def boxing_career(cards: Sequence[View]) -> Figure:
    lines = {
        "P4P": [card["career"]["p4p"] for card in cards],
        "P4P, last ten": [card["last_10"]["p4p"] for card in cards],
        "Level of opposition": [card["career"]["level_of_opposition"] for card in cards],
    }
    results = [{"W": "Win", "L": "Loss"}.get(card["form"][-1], NEITHER) for card in cards]
    return _career(cards[-1]["name"], [card["last_bout"] for card in cards], results, lines)


def _career(
    name: str, dates: list[str], results: list[str], lines: dict[str, list[float | None]]
) -> Figure:
    days = np.array(dates, "datetime64[D]")
    figure = Figure(figsize=WIDE)
    axes = figure.subplots()
    headline, scores = next(iter(lines.items()))
    details = [f"After each of {counted(len(days), 'bout')}", f"{dates[0]} to {dates[-1]}"]
    details += [f"latest {headline} {fixed(scores[-1])}"] if scores[-1] is not None else []
    _head(axes, _name(name), details)
    for (label, values), colour in zip(lines.items(), (INK, BLUE, PINK), strict=False):
        known = [math.nan if value is None else value for value in values]
        width = 2.2 if label == headline else 1.2
        axes.plot(days, known, ".-", label=label, color=colour, linewidth=width, clip_on=False)
    for label, (marker, colour) in _RESULT_MARKS.items():
        if (own := days[np.array(results) == label]).size:
            axes.scatter(own, [3] * own.size, marker=marker, color=colour, label=label)
    margin = max(np.timedelta64(60, "D"), (days[-1] - days[0]) // 30)
    axes.set(ylim=(0, 100), xlim=(max(days[0] - margin, FIRST_DAY), days[-1] + margin))
    figure.legend(loc="outside lower center", ncols=6)
    return figure


def _head(axes: Axes, title: str, details: Sequence[str | None]) -> None:
    axes.set_title(title, loc="left", weight="bold", size=14, pad=26)
    line = textwrap.shorten(terminal_safe(", ".join(filter(None, details))), 110, placeholder="…")
    axes.annotate(line, (0, 1), (0, 10), "axes fraction", "offset points", color=GREY)


def _name(name: str) -> str:
    text = terminal_safe(name)
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…"
