import { boutResult } from "../../format.js";
import {
  SIDES,
  UNOFFICIAL,
  counted,
  faceOff,
  officialTotals,
  points,
  pointsTaken,
  scheduledBout,
  unofficialTotals,
  winnerOf,
} from "../bouts/parts.js";
import { box, fitted } from "../nodes.js";
import { heading } from "../parts.js";

export function design(source, _options, brands) {
  const bout = scheduledBout(source);
  if (!bout?.totals.length) return;
  const totals = [...officialTotals(bout), ...unofficialTotals(bout)];
  const rounds = Array.from({ length: bout.result ? bout.timeline.length : bout.rounds }, (_, index) => index + 1);
  const density = rounds.length > 15 ? "densest" : rounds.length > 6 ? "dense" : "";
  return box(
    `panel scorecards ${density}`,
    { lines: totals.length, ...brands.colors(bout) },
    heading(totals[0].judge === UNOFFICIAL ? "Unofficial card" : "Judges’ cards", outcome(bout)),
    faceOff(bout, box("versus", "v"), brands),
    line("numbers", "Round", rounds, "Total"),
    totals.map((total) => scorecard(bout, rounds, total)),
    deductions(bout, rounds),
  );
}

function outcome(bout) {
  const winner = winnerOf(bout);
  if (winner) return `${winner.name} wins · ${boutResult(bout)}`;
  if (bout.status === "awaiting_decision") return "Awaiting decision";
  const scored = Math.max(...bout.totals.map((total) => total.rounds));
  return boutResult(bout) || `After ${counted(scored, "round")}`;
}

function scorecard({ timeline }, rounds, { judge, red, blue }) {
  const cells = rounds.map((round) => {
    const card = timeline[round - 1]?.cards.find((one) => one.judge === judge);
    return card && points(card.red_points, card.blue_points);
  });
  const [classes, label] = judge === UNOFFICIAL ? ["judge unofficial", "Unofficial"] : ["judge", `Judge ${judge}`];
  return line(classes, label, cells, points(red, blue));
}

/** Only those that the totals hold: one from a round still unscored would not add up. */
function deductions(bout, rounds) {
  const scored = bout.timeline.filter((row) => row.cards.length || bout.result).at(-1).round;
  const counting = bout.deductions.filter(({ round }) => round <= scored);
  const cell = (some) => Object.keys(SIDES).map((corner) => taken(some, corner));
  const cells = rounds.map((number) => cell(counting.filter(({ round }) => round === number)));
  return counting.length > 0 && line("deductions", "Deducted", cells, cell(counting));
}

function taken(deductions, corner) {
  const count = pointsTaken(deductions, corner);
  return count > 0 && fitted(`taken ${SIDES[corner]}`, `${corner} −${count}`);
}

function line(classes, label, cells, total) {
  return box(
    `line ${classes}`,
    fitted("label", label),
    cells.map((cell) => box("cell", cell)),
    box("cell sum", total),
  );
}
