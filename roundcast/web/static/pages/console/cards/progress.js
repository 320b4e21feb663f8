// How far one scorer has come in a bout: the last bell, and the last round's cards, that they have
// entered or accepted. Others may be further on.

import { upTo } from "./bout.js";

export class Progress {
  #rung = Infinity;
  #scored = Infinity;

  acceptBells() {
    this.#rung = Infinity;
  }

  acceptAll() {
    this.#rung = this.#scored = Infinity;
  }

  /** The scorer has entered these facts. Correcting a round that is ahead of them is no progress. */
  pass(bout, events) {
    const roundsOf = (type) => events.filter((one) => (one.of ?? one.type) === type).map(({ round }) => round);
    this.#rung = Math.max(this.#rung, ...roundsOf("round_ended"));
    const { roundToScore } = this.in(bout);
    const scored = roundsOf("round_scored").filter((round) => round <= roundToScore);
    this.#rung = Math.max(this.#rung, ...scored);
    this.#scored = Math.max(this.#scored, ...scored);
  }

  /** The scorer's `round`, and `roundToScore`, with whether its cards are `isPassed` already. */
  in(bout) {
    // What has been taken back is to be entered again.
    this.#rung = Math.min(this.#rung, bout.roundsOver);
    this.#scored = upTo(Math.min(this.#scored, bout.rounds)).findLast((one) => bout.isScored(one)) ?? 0;
    const isPassed = (round) => round <= this.#scored && bout.isScored(round);
    const round = Math.min(this.#rung + 1, bout.round);
    // The judges hand a round's cards in after its bell.
    const roundToScore = this.#rung && !isPassed(this.#rung) ? this.#rung : round;
    return { round, roundToScore, isPassed: isPassed(roundToScore) };
  }
}
