// One match being scored: what is known of it, and everything that the scorer can do to it.

import { viewPath } from "../../live.js";
import { SIDES } from "../parts.js";
import { Desk } from "./desk.js";
import { Draft } from "./draft.js";
import { factOf, revisionOf, sameVersion } from "./facts.js";
import { forget, recall, remember } from "./memory.js";
import { rememberFighter } from "./roster.js";
import { USUAL_ROUNDS } from "./schedule.js";
import { Scorecard, isAward, isResult } from "./scorecard.js";

export class MatchDesk extends Desk {
  #draft = null;

  constructor(season, matchId, services) {
    super(viewPath("seasons", season, "matches", matchId), services);
    Object.assign(this, { season, matchId });
  }

  get isReady() {
    const isKnown = this.ledger.knows(this.path);
    return isKnown && (this.onAir !== undefined || Boolean(this.server.trouble));
  }

  get card() {
    return new Scorecard(this.ledger.facts(this.path), this.onAir?.rounds ?? USUAL_ROUNDS);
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
    const { card } = this;
    const isOpen = card.ruling === "open";
    if (!this.#draft?.isBegun && !isOpen) return null;
    if (this.#draft?.round > card.length) this.moveOn();
    this.#draft ??= card.nextRound && this.#draftOf(card.nextRound);
    return this.#draft;
  }

  /** Work on this round, or with null on the next one. */
  choose(round, preset) {
    this.#draft = round && this.#draftOf(round, preset);
    this.#draft?.set({});
    this.onChange();
  }

  moveOn() {
    if (!this.#draft?.isBegun) this.#draft = null;
  }

  turnTo(events) {
    const gone = events.findLast((event) => event?.type.match(/^round_(result|voided)$/));
    if (!gone || isAward(gone)) return this.moveOn();
    const isOpenAgain = !isResult(this.card.round(gone.round));
    if (isOpenAgain) remember(this.#namesKey(gone.round), namesIn(gone));
    this.#draft = isOpenAgain ? this.#draftOf(gone.round) : null;
  }

  /** The name is kept until the round is saved, wherever the scorer goes meanwhile. */
  nameFighter(side, name, id) {
    const { draft } = this;
    draft.setFighter(side, name, id);
    if (!draft.isCorrection) remember(this.#namesKey(draft.round), namesIn(draft.fields));
  }

  chooseAward() {
    this.choose(this.card.nextAward, { method: "award", home_points: 0, away_points: 0 });
  }

  save() {
    const { draft, card } = this;
    if (!draft?.isComplete) return;
    const { event, basis } = draft;
    this.#draft = null;
    forget(this.#namesKey(draft.round));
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

  #draftOf(round, preset) {
    const { card } = this;
    if (preset || isResult(card.round(round))) return new Draft(card, round, preset);
    const carried = recall("same-fighters") ? namesIn(card.fought.at(-1) ?? {}) : {};
    return new Draft(card, round, recall(this.#namesKey(round)) ?? carried);
  }

  #namesKey(round) {
    return `names.${this.path} ${round}`;
  }
}

const namesIn = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => name.includes("fighter")));
