import { boutResult } from "../../format.js";
import { box, fitted } from "../nodes.js";
import { chances, cue, roundCount } from "../parts.js";
import {
  SIDES,
  announcedTotals,
  billing,
  counted,
  dotted,
  faceOff,
  labelledTotals,
  officialTotals,
  pointsTaken,
  unofficialTotals,
  winnerOf,
} from "./parts.js";

export function boutBug(bout, brands, time) {
  return box(
    "bug",
    brands.colors(bout),
    cue(bout),
    Object.keys(SIDES).map((corner) => deduction(bout, corner)),
    box(
      "panel",
      faceOff(bout, progress(bout, time), brands, (athlete) => brands.short(athlete)),
      foot(bout),
      bout.result ? announcedTotals(bout) : running(bout),
    ),
  );
}

function deduction(bout, corner) {
  const taken = pointsTaken(bout.deductions, corner);
  return taken > 0 && box(`deduction ${SIDES[corner]}`, `${counted(taken, "point")} deducted`);
}

function progress({ status, round, rounds }, time) {
  if (status === "live") return roundCount("Round", round, rounds, time);
  if (status === "scheduled" && time) return roundCount("Round", 1, rounds, time);
  if (status === "scheduled") return roundCount(rounds === 1 ? "Round" : "Rounds", rounds);
  if (status === "awaiting_decision") return box("clock", fitted("ending awaiting", "Awaiting decision"));
  return box("clock", fitted("ending", status));
}

function foot(bout) {
  const winner = winnerOf(bout);
  if (bout.result) {
    return box("verdict", winner && box("tag", "Winner"), fitted("words", dotted(winner?.name, boutResult(bout))));
  }
  if (bout.red_wp === null) return box("verdict", fitted("billing", billing(bout)));
  return chances(bout.red_wp, false, box("bar-label", "Win probability"));
}

function running(bout) {
  const group = (whose, totals) => {
    // A total that is short of the rounds fought must not pass for the score now.
    const scored = Math.min(...totals.map((total) => total.rounds));
    return labelledTotals(scored < bout.timeline.length ? `${whose}, ${counted(scored, "round")}` : whose, totals);
  };
  if (!bout.totals.length) return;
  return box("totals", group("Judges", officialTotals(bout)), group("Unofficial", unofficialTotals(bout)));
}
