// One match: the score, the chart, what the next round can do, and every round.

import { fixed, percent, percents, signed, times } from "../../format.js";
import { storyOf } from "../../story.js";
import { h } from "../dom.js";
import { address, seasonIds } from "../frame.js";
import {
  badge,
  capitalised,
  counted,
  dotted,
  methodName,
  pointsOf,
  progress,
  scoreboard,
  versus,
  whenAndWhere,
  winnerOf,
} from "../parts.js";
import { chart, leverageOf } from "./contest.js";
import { termLink } from "./glossary.js";
import { change, column, figures, link, more, panel, table } from "./layout.js";
import { sideLink } from "./links.js";
import { noSuch } from "./missing.js";
import { seasonLinks } from "./season.js";

export function matchPage({ views }, season, matchId) {
  const match = views.read("seasons", season, "matches", matchId);
  if (match === undefined) return null;
  const inConsole = `/console${address("seasons", season, "matches", matchId)}`;
  if (match === null) {
    const isSeason = seasonIds(views).includes(season);
    const advice = `Match ${matchId} of ${season} appears here as soon as it is scheduled.`;
    const seasons = seasonLinks(views, "matches").filter(([, id]) => !isSeason || id === season);
    const others = [[inConsole, "Schedule it"], ...seasons.map(([href, id]) => [href, `Matches of ${id}`])];
    return noSuch("match", isSeason ? advice : `There is no season “${season}” yet. ${advice}`, others);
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
            dotted(progress(match), `Match ${matchId}`, `Season ${season}`, stage, whenAndWhere(match)),
          ),
        ),
        tools,
      ),
      scoreboard(match, (side) => sideLink(season, match, side)),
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
    match.line_up.length > 0 && panel("Line-up", null, lineUp(match)),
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
    awards && `The score includes ${awards} awarded by officials. Fighters’ WPA leaves that out.`,
    ...match.warnings,
  ].filter(Boolean);
}

/** What a round gained for the side that took it. */
const swingOf = (row) => (row.home_wp_after - row.home_wp_before) * Math.sign(row.home_points - row.away_points);

function summary(match) {
  if (!match.timeline.length || match.excitement === null) return null;
  // An even round helps the leader, and so may one that they lose narrowly. That is no swing.
  const [biggest] = storyOf(match)
    .filter((step) => step.kind === "round" && swingOf(step) > 0)
    .sort((a, b) => swingOf(b) - swingOf(a));
  return figures(
    match.next_round.length > 0 && ["Next round", times(match.official_leverage), [termLink("matches", "leverage"), "; 1× is average"]],
    // That figure keeps to the fought rounds, so an award or a ruling could contradict it.
    match.winner_low_wp !== null && match.awards.length === 0 && match.winner === match.competitive_winner && [
      "Winner’s low point",
      percent(match.winner_low_wp),
      match.comeback ? "A comeback" : match[match.competitive_winner],
    ],
    biggest && [termLink("matches", "swing", "Biggest swing"), percent(swingOf(biggest)), `Round ${biggest.round}, to ${match[winnerOf(biggest)]}`],
    [termLink("matches", "excitement"), fixed(match.excitement, 2), "All the swings added up"],
  );
}

function nextRound(match) {
  const outcome = ({ margin, probability, official_home_wp: homeWp }) =>
    h(
      "li",
      h("span", `By ${Math.abs(margin)}`),
      h("span.split", { "--share": homeWp }),
      h("b", percents(homeWp, match.rounds_left === 1).join(" / ")),
      h("small.muted", `${percent(probability)} of rounds`),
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
  const about = h("span.muted.small", termLink("matches", "win_probability"), " after each result");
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
    row.kind !== "ruling" && h("span.result", { class: winnerOf(row) }, pointsOf(row)),
    row.kind === "round" ? h("small", methodName(row.method)) : h("small", capitalised(row.kind)),
  ];
  const chance = (row) => [
    percents(row.home_wp_after, row.decides)[0],
    row.home_wp_after !== null &&
      h("small", signed(100 * (row.home_wp_after - row.home_wp_before), 1)),
  ];
  const isNamed = match.timeline.some((row) => row.home_fighter_id || row.away_fighter_id);
  const columns = [
    column("#", "rank", (row) => row.kind === "round" && row.round),
    isNamed && column("Home", "corner", fighter("home")),
    column("Result", "middle", result),
    isNamed && column("Away", "corner", fighter("away")),
    column("Score", "number", (row) => row.score),
    column("Leverage", "number", leverageOf),
    column("Home win", "number", chance),
  ];
  const rows = withScores(storyOf(match));
  return table("Rounds", columns, match.status === "live" ? rows.reverse() : rows);
}

/** Each step with the official score after it. */
function withScores(steps) {
  let [home, away] = [0, 0];
  return steps.map((step) => {
    home += step.home_points ?? 0;
    away += step.away_points ?? 0;
    return { ...step, score: `${home}–${away}` };
  });
}

function lineUp(match) {
  const fighter = (side) => (row) => {
    const id = row[`${side}_fighter_id`];
    return id ? row[`${side}_fighter`] || id : h("span.muted", "–");
  };
  const columns = [
    column("#", "rank", (row) => row.round),
    column("Home", "corner", fighter("home")),
    column("Away", "corner", fighter("away")),
    column("Weight class", "corner", (row) => dotted(capitalised(row.weight_class?.replaceAll("_", " ") ?? ""), row.gender)),
  ];
  return table("Line-up", columns, match.line_up);
}
