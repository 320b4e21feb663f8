import { box } from "../nodes.js";
import { roundClock } from "../round-clock.js";

export function design(source) {
  const time = roundClock(source);
  if (!time) return;
  return box(`panel round-clock ${time.phase}`, box("phase", time.phase === "rest" ? "Rest" : "Round"), box("digits", time.text));
}
