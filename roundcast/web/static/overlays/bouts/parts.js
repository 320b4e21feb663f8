// What the designs of a bout share. Red takes the home side's place and colour.

import { isBout } from "../../format.js";
import { box, fitted } from "../nodes.js";

export const SIDES = { red: "home", blue: "away" };
export const CORNERS = { home: "red", away: "blue" };
export const UNOFFICIAL = 0;

const TITLES = { undisputed: "title", interim: "interim title" };

/** The bout, once it has athletes to name. */
export function scheduledBout(source) {
  const contest = source.contest();
  return isBout(contest) && contest.red ? contest : undefined;
}

export function poolOf(bout) {
  return bout?.pool && `${bout.sport}/${bout.pool}`;
}

export function winnerOf(bout) {
  return bout.result in SIDES ? bout[bout.result] : undefined;
}

export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "Lightweight title · 5 rounds". */
export function billing({ division, title, rounds }) {
  const belt = TITLES[title] && `${TITLES[title]}${division ? "" : " bout"}`;
  return dotted([division, belt].filter(Boolean).join(" "), counted(rounds, "round"));
}

/** Both names, each on its colour, with `middle` between them. */
export function faceOff(bout, middle, brands, nameOf = (athlete) => athlete.name) {
  const side = (corner) => box(`contender ${SIDES[corner]}`, brands.image(bout[corner]), fitted("name", nameOf(bout[corner])));
  return box("face-off", side("red"), middle, side("blue"));
}

export function officialTotals(bout) {
  return bout.totals.filter(({ judge }) => judge !== UNOFFICIAL);
}

export function unofficialTotals(bout) {
  return bout.totals.filter(({ judge }) => judge === UNOFFICIAL);
}

/** "29–28", red first, on the colour of the corner that leads. */
export function points(red, blue) {
  const leader = red === blue ? "level" : red > blue ? "home" : "away";
  return box(`points ${leader}`, `${red}–${blue}`);
}

/** Some totals side by side, after one label. */
export function labelledTotals(label, totals) {
  return totals.length > 0 && [fitted("label", label), ...totals.map(({ red, blue }) => points(red, blue))];
}

/** The totals that a decision was announced with. */
export function announcedTotals(bout) {
  const totals = bout.method === "decision" ? officialTotals(bout) : [];
  return totals.length > 0 && box("totals", labelledTotals(totals.length === 1 ? "Judge" : "Judges", totals));
}

export function pointsTaken(deductions, corner) {
  return deductions.filter((one) => one.corner === corner).reduce((sum, one) => sum + one.points, 0);
}
