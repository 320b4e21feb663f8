// One bout: the chances, the chart, the judges' cards and every round.

import { percents, times } from "../../format.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { badge, counted, day, dotted, sentence } from "../parts.js";
import { CORNERS, faceOff, nameOf, outcome, pairing, standing, terms } from "./billing.js";
import { roundsPanel, statisticsPanel } from "./bout-rounds.js";
import { chart, tile } from "./contest.js";
import { judgesPanel } from "./judges.js";
import { figures, more, panel } from "./layout.js";
import { athleteLink, readMatchup, tape } from "./matchup.js";
import { noSuch } from "./missing.js";

export function boutPage(page, cardId, boutId) {
  const bout = page.views.read("cards", cardId, "bouts", boutId);
  if (bout === undefined) return null;
  if (bout === null) {
    const advice = `Bout ${boutId} of ${cardId} appears here as soon as it is scheduled.`;
    return noSuch("bout", advice, [[address("cards"), "All cards"]]);
  }
  const isOn = !["waiting", "cancelled"].includes(bout.status);
  const body = [
    h("h1.unseen", pairing(bout)),
    banner(page, bout),
    isOn && summary(bout),
    isOn && judgesPanel(bout),
    bout.timeline.length > 0 && roundsPanel(bout),
    statisticsPanel(page, bout),
    isOn && bout.pool && tapePanel(page, bout),
  ];
  return { title: pairing(bout), body };
}

const addressOf = (bout) => address("cards", bout.card, "bouts", bout.bout_id);

/** A bout in brief, as a link to its page. */
export function boutTile(bout, columns) {
  return tile(addressOf(bout), bout, dotted(standing(bout), outcome(bout), bout.card), faceOff(bout), columns);
}

function banner({ views }, bout) {
  const name = (corner) =>
    bout.pool ? athleteLink(views, bout, bout[corner]) : nameOf(bout, corner);
  const ending = outcome(bout);
  return h(
    "section.panel",
    h(
      "div.row.apart",
      h(
        "span.row",
        badge(bout.status),
        h("span.muted", dotted(standing(bout), terms(bout), day(bout.date))),
      ),
      h(
        "span.row",
        more(address("cards", bout.card), bout.card),
        more(address("overlays", "cards", bout.card, "bouts", bout.bout_id), "Overlays"),
        more(`/console${addressOf(bout)}`, "Open in the console"),
      ),
    ),
    bout.red ? faceOff(bout, name) : h("h2", pairing(bout)),
    ending && h("p.verdict", ending),
    notes(bout).map((note) => h("p.note", note)),
    chart(bout, 1, 340),
  );
}

function notes(bout) {
  const deduction = ({ round, corner, points, reason }) =>
    `Round ${round}: ${counted(points, "point")} taken from ${nameOf(bout, corner)}` +
    (reason ? ` (${reason}).` : ".");
  const taken = bout.deductions.filter(({ points }) => points > 0);
  return [...taken.map(deduction), ...bout.warnings.map(sentence)];
}

function summary(bout) {
  const hasRoundAhead = bout.rounds_left > 0 && bout.leverage !== null;
  const inRound = `In round ${bout.round}`;
  const items = [
    hasRoundAhead && ["Leverage", times(bout.leverage), `${inRound}; 1× is average`],
    hasRoundAhead && ["Stoppage chance", percents(bout.stoppage_probability, false)[0], inRound],
    bout.status !== "scheduled" && opening(bout),
    biggestSwing(bout),
  ];
  return items.some(Boolean) && figures(...items);
}

function opening(bout) {
  const both = percents(bout.opening_red_wp, false);
  const favoured = bout.opening_red_wp > 0.5 ? 0 : 1;
  const remark = both[0] === both[1] ? "Even" : `For ${nameOf(bout, CORNERS[favoured])}`;
  return ["Before the bell", both[favoured], remark];
}

function biggestSwing(bout) {
  const size = (row) => Math.abs(row.red_wpa);
  const isEnding = (row) => Boolean(bout.result) && row === bout.timeline.at(-1);
  const isSwing = (row) => size(row) > 0 && (isEnding(row) || row.red_round_probability !== 0.5);
  const [row] = bout.timeline.filter(isSwing).sort((a, b) => size(b) - size(a));
  if (!row) return null;
  const gainer = nameOf(bout, row.red_wpa > 0 ? "red" : "blue");
  return ["Biggest swing", percents(size(row), false)[0], `Round ${row.round}, to ${gainer}`];
}

function tapePanel(page, bout) {
  const { sport, pool, red, blue, date } = bout;
  const matchup = readMatchup(page, { sport, pool, date }, red.id, blue.id);
  if (!matchup) return null;
  if (matchup.error) return panel("Tale of the tape", null, h("p.muted", sentence(matchup.error)));
  // The server also takes an id for a name, but a debutant must not borrow a namesake's career.
  const entrant = (corner) => {
    const isSame = matchup[corner].id === bout[corner].id;
    return { ...(isSame && matchup[corner]), name: bout[corner].name };
  };
  const entrants = { red: entrant("red"), blue: entrant("blue") };
  const whole = address(sport, pool, "matchups", red.id, blue.id);
  return panel(
    "Tale of the tape",
    entrants.red.known && entrants.blue.known && more(whole, "Their matchup today"),
    tape(sport, entrants),
    bout.result && h("p.muted.small", "As they stood before this bout."),
  );
}
