// One match being scored: what is known of it, and everything that the scorer can do to it.

import { viewPath } from "../../live.js";
import { SIDES } from "../parts.js";
import { Desk } from "./desk.js";
import { Draft } from "./draft.js";
import { factOf, revisionOf, sameVersion } from "./facts.js";
import { recall } from "./memory.js";
import { rememberFighter } from "./roster.js";
import { Scorecard } from "./scorecard.js";

export class MatchDesk extends Desk {
  #draft = null;
  // What an untouched draft was made from. It is made again when that changes.
  #premise;

  constructor(season, matchId, services) {
    super(viewPath("seasons", season, "matches", matchId), services);
    Object.assign(this, { season, matchId });
  }

  get isReady() {
    return this.ledger.knows(this.path) && this.onAir !== undefined;
  }

  get card() {
    return new Scorecard(this.ledger.facts(this.path), this.onAir?.rounds);
  }

  /** Until the server's facts have the hold, a feed's round can still get past it. */
  get isHoldPending() {
    const hold = this.card.fact("hold");
    if ((hold?.through_round ?? null) === null) return false;
    const stored = this.ledger.stored(this.path).find((event) => factOf(event) === "hold");
    // While one round is being released, the hold before it covers the rest.
    const isCovered =
      revisionOf(stored) === revisionOf(hold) - 1 &&
      (stored?.through_round ?? Infinity) <= hold.through_round;
    return !isCovered && !sameVersion(stored, hold);
  }

  /** Null when there is no next round, and the scorer has chosen no other. */
  get draft() {
    if (this.#draft?.isBegun) return this.#draft;
    const { card } = this;
    const next = card.ruling === "open" ? card.nextRound : null;
    const premise = JSON.stringify([next, card.round(next), card.fought.at(-1)]);
    if (!this.#draft || premise !== this.#premise) {
      this.#draft = next && new Draft(card, next, recall("same-fighters") ? lineUp(card) : {});
      this.#premise = premise;
    }
    return this.#draft;
  }

  /** Work on this round, or with null on the next one. */
  choose(round, preset) {
    this.#draft = round && new Draft(this.card, round, preset);
    this.#draft?.set({});
    this.onChange();
  }

  chooseAward() {
    this.choose(this.card.nextAward, { method: "award", home_points: 0, away_points: 0 });
  }

  save() {
    const { draft, card } = this;
    if (!draft?.isComplete) return;
    const { event, basis } = draft;
    this.#draft = null;
    for (const side of SIDES) rememberFighter(card.schedule[side], event[`${side}_fighter`]);
    this.change(event, basis);
  }

  voidRound() {
    const { draft } = this;
    if (!draft?.isCorrection) return;
    this.#draft = null;
    this.change({ type: "round_voided", round: draft.round }, draft.basis);
  }

  hold() {
    const { heldAfter, ruling, lastRound } = this.card;
    // A hold hides the ruling too, which would take an official result off the air.
    if (heldAfter === null && ruling === "open") this.#holdAfter(lastRound);
  }

  releaseNext() {
    const [next] = this.card.held;
    if (next) this.#holdAfter(next.round);
  }

  releaseAll() {
    if (this.card.heldAfter !== null) this.#holdAfter(null);
  }

  rule(status, winner) {
    this.change({ type: "match_status", status, ...(winner && { winner }) });
  }

  /** Write a new version of a fact. `basis` is the one that the scorer was looking at. */
  change(fields, basis) {
    this.act([{ event: { ...fields, season: this.season, match_id: this.matchId }, basis }]);
  }

  #holdAfter(round) {
    this.change({ type: "match_hold", through_round: round });
  }
}

/** The fighters of the latest round. */
function lineUp(card) {
  const latest = Object.entries(card.fought.at(-1) ?? {});
  return Object.fromEntries(latest.filter(([name]) => name.includes("fighter")));
}
