import { percent, times } from "../../format.js";
import { box, figure } from "../nodes.js";
import { heading } from "../parts.js";

export function nextBoutRound(bout) {
  if (!bout.rounds_left || bout.leverage === null) return;
  const stake = (value, label) => box("stake", figure("big", value), box("label", label));
  return box(
    "panel next-round",
    heading(`Round ${bout.round} stakes`, bout.rounds_left === 1 ? "Last round" : `Of ${bout.rounds}`),
    box(
      "stakes",
      stake(times(bout.leverage), "Leverage"),
      stake(percent(bout.stoppage_probability), "Chance of a stoppage"),
    ),
  );
}
