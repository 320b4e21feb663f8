// One match: the score, the chart, what the next round can do, and every round.

import { fixed, percent, percents, signed, times } from "../../format.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import {
  badge,
  counted,
  day,
  dotted,
  empty,
  methodName,
  pointsOf,
  progress,
  scoreboard,
  versus,
  winnerOf,
} from "../parts.js";
import { chart, leverageOf } from "./contest.js";
import { change, column, figures, link, more, panel, table } from "./layout.js";

export function matchPage({ views }, season, matchId) {
  const match = views.read("seasons", season, "matches", matchId);
  if (match === undefined) return null;
  const inConsole = `/console${address("seasons", season, "matches", matchId)}`;
  if (match === null) {
    const advice = `Match ${matchId} of ${season} appears here as soon as it is scheduled.`;
    const schedule = h("a.button", { href: inConsole }, "Schedule it");
    return { title: "No such match", body: empty("No such match", advice, schedule) };
  }
  const tools = h(
    "span.row",
    more(address("overlays", season, matchId), "Overlays"),
    more(inConsole, "Open in the console"),
  );
  const stage = match.stage === "playoffs" && "Playoffs";
  const body = [
    h("h1.unseen", versus(match)),
    h(
      "section.panel",
      h(
        "div.row.apart",
        h(
          "span.row",
          badge(match.status),
          h(
            "span.muted",
            dotted(progress(match), `Match ${matchId}`, day(match.date) ?? season, stage),
          ),
        ),
        tools,
      ),
      scoreboard(match),
      notes(match).map((note) => h("p.note", note)),
      chart(match, 1, 340),
    ),
    summary(match),
    match.next_round.length > 0 && nextRound(match),
    panel(
      "Rounds",
      null,
      match.timeline.length ? rounds(match) : h("p.muted", "No round has been fought."),
    ),
  ];
  return { title: versus(match), body };
}

function notes(match) {
  const { missing_rounds: missing, held_rounds: held } = match;
  const awards = match.awards.map(pointsOf).join(", ");
  return [
    held.length > 0 && `${counted(held.length, "result")} awaiting the announcement.`,
    missing.length > 0 &&
      `No result stands for round${missing.length > 1 ? "s" : ""} ${missing.join(", ")}.`,
    awards && `The score includes ${awards} awarded by officials. Win probability leaves that out.`,
    ...match.warnings,
  ].filter(Boolean);
}

const swingOf = (row) => Math.abs(row.home_wp_after - row.home_wp_before);

function summary(match) {
  if (!match.timeline.length || match.excitement === null) return null;
  const biggest = match.timeline.reduce((best, row) => (swingOf(row) > swingOf(best) ? row : best));
  const gainer = biggest.home_wp_after > biggest.home_wp_before ? "home" : "away";
  return figures(
    match.next_round.length > 0 && ["Next round", times(match.leverage), "Leverage; 1× is average"],
    match.winner_low_wp !== null && [
      "Winner’s low point",
      percent(match.winner_low_wp),
      match.comeback ? "A comeback" : match[match.competitive_winner],
    ],
    ["Biggest swing", percent(swingOf(biggest)), `Round ${biggest.round}, to ${match[gainer]}`],
    ["Excitement", fixed(match.excitement, 2), "All the swings added up"],
  );
}

function nextRound(match) {
  const outcome = ({ margin, probability, home_wp }) =>
    h(
      "li",
      h("span", `By ${Math.abs(margin)}`),
      h("span.split", { "--share": home_wp }),
      h("b", percents(home_wp, match.rounds_left === 1).join(" / ")),
      h("small.muted.wide", `${percent(probability)} of rounds`),
    );
  const wins = (side, sign) => {
    const outcomes = match.next_round.filter(({ margin }) => margin * sign > 0);
    outcomes.sort((a, b) => (a.margin - b.margin) * sign);
    return h(
      "div.outcomes",
      { class: side },
      h("h3", `If ${match[side]} take it`),
      h("ul", outcomes.map(outcome)),
    );
  };
  const about = h("span.muted.small", "Win probability after each result");
  return panel(
    "What the next round can do",
    about,
    h("div.columns", wins("home", 1), wins("away", -1)),
  );
}

function rounds(match) {
  const fighter = (side) => (row) => {
    const id = row[`${side}_fighter_id`];
    const name = row[`${side}_fighter`] || id;
    if (!id) return h("span.muted", "–");
    return [
      link(address("seasons", match.season, "fighters", id), name),
      h("small", row.credited ? [change(row[`${side}_wpa`]), " WPA"] : "No credit"),
    ];
  };
  const result = (row) => [
    h("span.result", { class: winnerOf(row) }, pointsOf(row)),
    h("small.wide", methodName(row.method)),
  ];
  const chance = (row) => [
    percents(row.home_wp_after, row.rounds_left === 0)[0],
    row.home_wp_after !== null &&
      h("small.wide", signed(100 * (row.home_wp_after - row.home_wp_before), 1)),
  ];
  const isNamed = match.timeline.some((row) => row.home_fighter_id || row.away_fighter_id);
  const optional = isNamed ? "number wide" : "number";
  const columns = [
    column("#", "rank", (row) => row.round),
    isNamed && column("Home", "name", fighter("home")),
    column("Result", "middle", result),
    isNamed && column("Away", "name", fighter("away")),
    column("Score", optional, (row) => `${row.home_score}–${row.away_score}`),
    column("Leverage", optional, leverageOf),
    column("Home win", "number", chance),
  ];
  return table(
    "Rounds",
    columns,
    match.status === "live" ? [...match.timeline].reverse() : match.timeline,
  );
}
