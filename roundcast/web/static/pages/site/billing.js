// How a bout is presented wherever it appears: who meets whom, for what, and how it stands.

import { boutResult } from "../../format.js";
import { h } from "../dom.js";
import { capitalised, chances, counted, dotted } from "../parts.js";

export const CORNERS = ["red", "blue"];
const TITLES = { undisputed: "Title bout", interim: "Interim title" };

export const nameOf = (bout, corner) => bout[corner]?.name ?? capitalised(corner);
export const isUnderWay = (status) => ["live", "awaiting_decision"].includes(status);
export const isBeaten = (bout, corner) => CORNERS.includes(bout.result) && bout.result !== corner;

export function pairing(bout) {
  return bout.red ? `${bout.red.name} v ${bout.blue.name}` : `Bout ${bout.bout_id}`;
}

/** "Title bout · Flyweight · 5 rounds". While it is live, `standing` gives its length. */
export function terms({ title, division, rounds, status }) {
  const length = rounds && status !== "live" && counted(rounds, "round");
  return dotted(TITLES[title], division, length);
}

/** "Ana won · Split decision", or how else it ended. Empty until it has. */
export function outcome(bout) {
  const winner = CORNERS.includes(bout.result) && `${nameOf(bout, bout.result)} won`;
  return dotted(winner, boutResult(bout), bout.detail && capitalised(bout.detail));
}

/** What the status's badge leaves unsaid about a bout that has not ended. */
export function standing(bout) {
  if (bout.status === "waiting") return "No schedule yet";
  return bout.status === "live" && `Round ${bout.round} of ${bout.rounds}`;
}

/** The two names, over their chances for as long as the result is open. */
export function faceOff(bout, nameFor = (corner) => nameOf(bout, corner)) {
  const name = (corner) =>
    h("span.team", { class: isBeaten(bout, corner) ? "beaten" : corner }, nameFor(corner));
  return h(
    "div.scoreboard.face-off",
    name("red"),
    h("span.muted", "v"),
    name("blue"),
    !bout.result && chances(bout.red_wp, false),
  );
}

/** Red beside blue. A row is `[label, cell(corner)]`, and is left out if it has neither cell. */
export function comparison(label, bout, rows) {
  const line = ([title, cell]) => {
    const [red, blue] = CORNERS.map((corner) => cell(corner) ?? null);
    if (red === null && blue === null) return null;
    return h("tr", h("td", red ?? "–"), h("th", { scope: "row" }, title), h("td", blue ?? "–"));
  };
  const [red, blue] = CORNERS.map((corner) =>
    h("th", { scope: "col", class: corner }, nameOf(bout, corner)),
  );
  return h(
    "table.comparison",
    { "aria-label": label },
    h("thead", h("tr", red, h("td"), blue)),
    h("tbody", rows.map(line)),
  );
}
