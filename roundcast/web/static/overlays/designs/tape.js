import { record } from "../../format.js";
import { SIDES, billing, counted, faceOff } from "../bouts/parts.js";
import { box } from "../nodes.js";
import { chances, heading } from "../parts.js";

const centimetres = (length) => length && `${Math.round(length)} cm`;

const MEASURES = {
  // Someone who is new to the pool may have a career elsewhere, so 0–0 could be wrong.
  Record: (athlete) => (Object.values(athlete.record).some(Boolean) ? record(athlete.record) : "Newcomer"),
  Age: (athlete) => athlete.age,
  Height: (athlete) => centimetres(athlete.height_cm),
  Reach: (athlete) => centimetres(athlete.reach_cm),
  "Recent form": ({ form }) => form.length > 0 && form.map((outcome) => box(`outcome ${outcome}`, outcome)),
};

export function design(source, { card, bout: id }, brands) {
  const tape = card ? source.view("cards", card, ...(id ? ["bouts", id] : ["live"]), "tape") : source.live("tape");
  const { bout, matchup } = tape ?? {};
  if (!bout?.red) return;
  const isCancelled = bout.status === "cancelled";
  return box(
    "panel tape",
    brands.colors(bout),
    heading("Tale of the tape", isCancelled ? "Cancelled" : billing(bout)),
    faceOff(bout, box("versus", "v"), brands),
    matchup && [...Object.entries(MEASURES).map((one) => measured(matchup, ...one)), meetings(matchup)],
    !isCancelled && chances(bout.opening_red_wp, false, box("bar-label", "Win probability before the bell")),
  );
}

function measured(matchup, label, read) {
  const values = Object.keys(SIDES).map((corner) => read(matchup[corner]));
  return values.some(Boolean) && line(label, values);
}

function meetings({ meetings }) {
  const wins = (corner) => counted(meetings.filter(({ result }) => result === corner).length, "win");
  return meetings.length > 0 && line(counted(meetings.length, "earlier meeting"), Object.keys(SIDES).map(wins));
}

function line(label, [red, blue]) {
  return box("measure", box("value home", red || "–"), box("label", label), box("value away", blue || "–"));
}
