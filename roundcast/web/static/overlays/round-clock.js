// The round clock, counted on this screen from the channel's stored reading.

import { clock } from "../format.js";
import { box } from "./nodes.js";

// A clock that has stood this long is last night's, and would look frozen.
const FORGOTTEN_MS = 30 * 60_000;

/** `{ phase, text, isRunning, isForgotten }`, if the channel has a clock. */
export function roundClock(source) {
  const reading = source.air()?.clock;
  const now = reading && source.now();
  if (!now) return;
  const { phase, seconds, isRunning } = countFrom(reading, now);
  if (isRunning) source.redrawIn((seconds % 1 || 1) * 1000 + 1);
  const isForgotten = !isRunning && now - reading.at > FORGOTTEN_MS;
  return { phase, text: clock(Math.ceil(seconds)), isRunning, isForgotten };
}

/** As in models/air/clock.py: a round runs on into the rest, and then the clock waits for the bell. */
function countFrom({ running, phase, seconds, at, round_seconds, rest_seconds }, now) {
  if (!running) return { phase, seconds, isRunning: false };
  const left = seconds - Math.max(0, now - at) / 1000;
  if (left > 0) return { phase, seconds: left, isRunning: true };
  if (phase === "round" && left + rest_seconds > 0) return { phase: "rest", seconds: left + rest_seconds, isRunning: true };
  return { phase: "round", seconds: round_seconds, isRunning: false };
}

/** The time in a bug. One that names its own contest may be of another ring, and has none. */
export function timeInBug(source, { season, card }) {
  const time = !season && !card && roundClock(source);
  if (!time || time.isForgotten) return;
  return box(`time ${time.phase}`, time.phase === "rest" && box("label", "Rest"), box("digits", time.text));
}
