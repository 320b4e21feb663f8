// Pieces that both the console and the pages show.

import { percents } from "../format.js";
import { awaitsResult } from "../story.js";
import { h } from "./dom.js";

export const SIDES = ["home", "away"];
const METHODS = { ko: "KO", tko: "TKO", dq: "DQ", "ko/tko": "KO/TKO" };
const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => `${capitalised(text)}${/[.?!]$/.test(text) ? "" : "."}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const teamOf = (match, side) => match?.[side] ?? capitalised(side);
export const versus = (match) => `${teamOf(match, "home")} v ${teamOf(match, "away")}`;
export const pointsOf = (result) => `${result.home_points}–${result.away_points}`;

export function methodName(method) {
  const key = method?.toLowerCase();
  return Object.hasOwn(METHODS, key) ? METHODS[key] : capitalised(method ?? "");
}

/** The side that took a round, or null when it was even. */
export function winnerOf({ home_points, away_points }) {
  if (home_points === away_points) return null;
  return home_points > away_points ? "home" : "away";
}

export function day(isoDate) {
  const time = Date.parse(isoDate);
  return Number.isNaN(time) ? null : DAYS.format(time);
}

export const badge = (status) =>
  h("span.badge", { class: status }, capitalised(status.replace("_", " ")));
export const field = (label, control) => h("label.field", h("span", label), control);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const whenAndWhere = ({ week, date, time, venue }) =>
  dotted(week != null && `Week ${week}`, day(date), time, venue);

export function checkbox(label, checked, onChange) {
  const onchange = (event) => onChange(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), label);
}

/** A select of `choices`, each a value or a [value, label] pair. */
export function select(choices, value, onChange) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  return h(
    "select",
    { value, onchange: (event) => onChange(event.target.value) },
    pairs.map(([key, label]) => h("option", { value: key }, label)),
  );
}

export function suggestions(id, values) {
  return h(
    "datalist",
    { id },
    [...new Set(values)].map((value) => h("option", { value })),
  );
}

export function empty(title, advice, ...actions) {
  return h("section.panel.empty", h("h2", title), h("p", advice), h("div.row", actions));
}

export const scoreOf = (match) => `${match.official_home_score}–${match.official_away_score}`;

export function scoreboard(match, nameFor = (side) => teamOf(match, side)) {
  return h(
    "div.scoreboard",
    h("span.team.home", nameFor("home")),
    h("span.score", scoreOf(match)),
    h("span.team.away", nameFor("away")),
    chances(match.official_home_wp, Boolean(match.winner)),
  );
}

/** A scoreboard's bar, from the win probability of the home team or of the red corner. */
export function chances(probability, decided) {
  if (probability === null) return null;
  const [left, right] = percents(probability, decided);
  return h(
    "div.chances",
    { role: "img", "aria-label": `Win probability: ${left} to ${right}` },
    h("span.home", left),
    h("div", { "--share": probability }),
    h("span.away", right),
  );
}

/** "After 7 of 24 rounds", or who won. */
export function progress(match) {
  if (match.winner) return match.winner === "draw" ? "Draw" : `${match[match.winner]} won`;
  if (match.rounds === null) return "Waiting for its schedule";
  if (awaitsResult(match)) return "Awaiting result";
  const fought = match.rounds - match.rounds_left;
  return `${fought ? `After ${fought} of ` : ""}${counted(match.rounds, "round")}`;
}
