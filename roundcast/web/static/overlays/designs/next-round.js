import { times } from "../../format.js";
import { nextBoutRound } from "../bouts/next-round.js";
import { scheduledBout } from "../bouts/parts.js";
import { box, fitted } from "../nodes.js";
import { chances, heading, roundToCome, scheduledMatch } from "../parts.js";

// A custom table may know more margins than a screen can hold.
const MOST_ROWS = 9;

export function design(source) {
  const bout = scheduledBout(source);
  if (bout) return nextBoutRound(bout);
  const match = scheduledMatch(source);
  if (!match?.next_round.length) return;
  const likeliest = [...match.next_round].sort((a, b) => b.probability - a.probability).slice(0, MOST_ROWS);
  const outcomes = likeliest.sort((a, b) => b.margin - a.margin);
  return box(
    "panel next-round",
    heading(`Round ${roundToCome(match)} stakes`, `Leverage ${times(match.leverage)}`),
    box("outcome sides", box("label", "If won"), fitted("name home", match.home), fitted("name away", match.away)),
    outcomes.map((outcome) => box("outcome", margin(outcome), chances(outcome.home_wp, match.rounds_left === 1))),
    box("foot", box("label", "Win probability after the round")),
  );
}

function margin({ margin: points }) {
  if (points === 0) return box("margin", "Even");
  return box(points > 0 ? "margin home" : "margin away", `By ${Math.abs(points)}`);
}
