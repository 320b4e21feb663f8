// The WPA and clutch leaderboard, and one fighter's season.

import { signed, times } from "../../format.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { checkbox, counted, dotted, empty, methodName } from "../parts.js";
import { curve } from "./curve.js";
import {
  change,
  column,
  figures,
  heading,
  isFound,
  link,
  numberColumn,
  panel,
  placeColumn,
  search,
  table,
} from "./layout.js";
import { seasonPage } from "./season.js";
import { sortedTable } from "./sorting.js";

const KEY =
  "WPA is the win probability that a fighter added to their team. Clutch is how much of it came " +
  "from timing: WPA less what the same results earn in average rounds.";

export function leaderboardPage(page, season) {
  const { views, choices, choose } = page;
  function bodyOf(shown, fighters) {
    // Early in a season nobody has qualified, and an empty list would help no one.
    const everyone = choices.everyone ? choices.everyone === "yes" : !fighters.some((fighter) => fighter.qualified);
    const rows = fighters.filter((fighter) => everyone || fighter.qualified);
    const isShown = (fighter) => isFound(choices, fighter.name, fighter.team);
    return h(
      "section.panel",
      h(
        "div.row.apart",
        search("Find a fighter or a team", page),
        checkbox("Include those under 10 rounds", everyone, (isOn) => choose({ everyone: isOn ? "yes" : "no" })),
      ),
      h("p.muted.small", KEY),
      rows.some(isShown)
        ? sortedTable("Fighters", leaderColumns(shown, {}), rows, page, { by: "wpa", isShown })
        : h("p.muted", "Nobody matches."),
    );
  }
  const about = "WPA and clutch, from rounds in which both fighters are named";
  return seasonPage(views, season, { name: "fighters", title: "Fighters", about, bodyOf });
}

export const leadersTable = (season, fighters, options) =>
  table("Fighters", leaderColumns(season, options), fighters);

function leaderColumns(season, { brief }) {
  const name = (fighter) => [
    link(address("seasons", season, "fighters", fighter.id), fighter.name),
    h("small", fighter.team),
  ];
  return [
    placeColumn,
    column("Fighter", "name", name),
    numberColumn("Rounds", "rounds", String),
    !brief && numberColumn("Won", "round_wins", String),
    !brief && numberColumn("Mean leverage", "mean_leverage", times),
    numberColumn("WPA", "wpa", (wpa) => h("b", change(wpa))),
    !brief && numberColumn("Clutch", "clutch", change),
  ];
}

export function fighterPage({ views }, season, fighterId) {
  const fighter = views.read("seasons", season, "fighters", fighterId);
  if (fighter === undefined) return null;
  if (fighter === null) {
    const advice = `A fighter appears once they have fought a named opponent in ${season}.`;
    const all = h("a.button", { href: address("seasons", season, "fighters") }, "All fighters");
    return { title: "No such fighter", body: empty("No such fighter", advice, all) };
  }
  const body = [
    heading(
      fighter.name,
      dotted(fighter.team, `Season ${season}`, !fighter.qualified && "Under 10 rounds"),
    ),
    figures(
      ["WPA", change(fighter.wpa), "Win probability added"],
      ["Clutch", change(fighter.clutch), "The part due to timing"],
      ["Rounds won", fighter.round_wins, `Of ${counted(fighter.rounds, "round")}`],
      ["Mean leverage", times(fighter.mean_leverage), "The average round is 1×"],
    ),
    panel("WPA, round by round", null, seasonCurve(fighter.timeline)),
    panel("Rounds", null, roundsTable(fighter)),
  ];
  return { title: fighter.name, body };
}

function seasonCurve(timeline) {
  let total = 0;
  const points = timeline.map((row, index) => {
    total += row.wpa;
    return { x: index + 1, y: total, about: `${signed(total, 3)} after ${row.opponent}` };
  });
  const line = {
    class: "accent",
    points: [{ x: 0, y: 0, about: "The season's start" }, ...points],
  };
  return curve(
    "Total WPA after each round",
    [line],
    points.map(({ x }) => [x, x]),
  );
}

function roundsTable({ season, timeline }) {
  const opponent = (row) => [
    link(address("seasons", season, "fighters", row.opponent_id), row.opponent),
    h(
      "small",
      link(
        address("seasons", season, "matches", row.match_id),
        `Match ${row.match_id}, round ${row.round}`,
      ),
    ),
  ];
  const columns = [
    column("Opponent", "name", opponent),
    column("Result", "number", (row) => `${row.points_for}–${row.points_against}`),
    column("Method", "", (row) => methodName(row.method)),
    numberColumn("Leverage", "leverage", times),
    column("WPA", "number", (row) =>
      row.credited ? change(row.wpa) : h("span.muted", "No credit"),
    ),
    numberColumn("Clutch", "clutch", change),
  ];
  return table("Rounds", columns, [...timeline].reverse());
}
