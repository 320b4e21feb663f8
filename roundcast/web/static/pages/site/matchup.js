// Two athletes of a pool side by side, whether or not they are booked to meet.

import { fixed, record } from "../../format.js";
import { viewPath } from "../../live.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { day, dotted, empty, sentence } from "../parts.js";
import { comparison, faceOff, outcome, pairing } from "./billing.js";
import { column, link, panel, table } from "./layout.js";
import { resultMark } from "./ranking.js";

const SCORES = { boxing: "P4P", mma: "Rating" };

/** The server's answer, which is asked for again whenever either career moves. */
export function readMatchup({ views, answers }, { sport, pool, date }, redId, blueId) {
  // An address may give names, and then only the answer says whose careers to follow.
  const { red, blue } = answers.latest("matchup") ?? {};
  const ids = [red?.id ?? redId, blue?.id ?? blueId];
  const careers = ids.map((id) => views.read(sport, pool, "athletes", id));
  if (careers.includes(undefined)) return answers.latest("matchup");
  const url = `/v1/${viewPath(sport, pool, "matchups", redId, blueId)}${date ? `?date=${date}` : ""}`;
  return answers.read("matchup", url, ...careers);
}

/** An athlete's name, which links to their page if they have one. A debutant has none. */
export function athleteLink(views, { sport, pool }, { id, name }) {
  const parts = [sport, pool, "athletes", id];
  return views.read(...parts) ? link(address(...parts), name) : name;
}

export function matchupPage(sport, page, pool, redId, blueId) {
  const matchup = readMatchup(page, { sport, pool }, redId, blueId);
  if (!matchup) return null;
  if (matchup.error) {
    const ranking = h("a.button", { href: address(sport, pool, "ranking") }, "See the ranking");
    return { title: "No matchup", body: empty("No matchup", sentence(matchup.error), ranking) };
  }
  const name = (corner) => athleteLink(page.views, matchup, matchup[corner]);
  const body = [
    h("h1.unseen", pairing(matchup)),
    h(
      "section.panel",
      h("p.muted", dotted(`Forecast for ${day(matchup.date)}`, `Pool ${pool}`)),
      faceOff({ ...matchup, red_wp: matchup.red_win_probability }, name),
      matchup.warnings.map((warning) => h("p.note", sentence(warning))),
    ),
    panel("Tale of the tape", null, tape(sport, matchup)),
    h(
      "div.columns",
      panel("Earlier meetings", null, meetings(matchup)),
      panel("Common opponents", null, commonOpponents(matchup)),
    ),
  ];
  return { title: pairing(matchup), body };
}

const marks = (outcomes) => h("span.form", [...outcomes].map(resultMark));
const centimetres = (length) => `${fixed(length, 0)} cm`;

export function tape(sport, matchup) {
  const row = (title, name, format = String) => [
    title,
    (corner) => (matchup[corner][name] == null ? null : format(matchup[corner][name])),
  ];
  const career = (corner) =>
    matchup[corner].known ? record(matchup[corner].record) : "New to this pool";
  return comparison("Tale of the tape", matchup, [
    ["Record", career],
    row(SCORES[sport], "score", fixed),
    row("Division", "division"),
    row("Age", "age"),
    row("Height", "height_cm", centimetres),
    row("Reach", "reach_cm", centimetres),
    row("Form, latest last", "form", (form) => (form.length ? marks(form) : null)),
    row("Last fought", "last_bout", day),
  ]);
}

function meetings(matchup) {
  if (!matchup.meetings.length) return h("p.muted", "They have not met in this pool.");
  const columns = [
    column("Date", "rank", ({ date }) => day(date)),
    column("Result", "", (meeting) => outcome({ ...matchup, ...meeting })),
  ];
  return table("Earlier meetings", columns, matchup.meetings);
}

function commonOpponents(matchup) {
  const { sport, pool, common_opponents: opponents } = matchup;
  if (!opponents.length) return h("p.muted", "They have none in this pool.");
  const row = (opponent) => [
    link(address(sport, pool, "athletes", opponent.id), opponent.name),
    (corner) => marks(opponent[corner]),
  ];
  return comparison("Common opponents", matchup, opponents.map(row));
}
