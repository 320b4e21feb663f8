// One match being scored: what is known of it, and everything that the scorer can do to it.

import { SIDES, capitalised } from "../parts.js";
import { Draft } from "./draft.js";
import { recall } from "./memory.js";
import { askWhoseStands } from "./questions.js";
import { rememberFighter } from "./roster.js";
import { Scorecard, factOf, revisionOf, sameVersion } from "./scorecard.js";
import { describe, subject } from "./wording.js";

// Held rounds are in no view, so no stream tells of a change to one.
const POLL_MS = 2000;
// What undoes a fact's first version. A match cannot be unscheduled.
const BLANKS = {
  round_result: ({ round }) => ({ type: "round_voided", round }),
  match_hold: () => ({ type: "match_hold", through_round: null }),
  match_status: () => ({ type: "match_status", status: "open" }),
};

export class Desk {
  /** The match as it is on air; null when there is none; undefined until that is known. */
  onAir;
  /** The latest change, or what went wrong with it: `{ text, tone }`. */
  news = null;
  #facts = null;
  // The server's facts lag the log by a moment, and these are known to be in the log.
  #logged = new Map();
  #written = new Map();
  #undoable = [];
  #draft = null;
  // What an untouched draft was made from. It is made again when that changes.
  #premise;
  #reads = 0;
  #poll;

  constructor(season, matchId, { server, outbox, onChange }) {
    Object.assign(this, { season, matchId, server, outbox, onChange });
    this.#poll = setInterval(() => this.refresh(), POLL_MS);
    this.refresh();
  }

  close() {
    clearInterval(this.#poll);
  }

  get isReady() {
    return this.#facts !== null && this.onAir !== undefined;
  }

  get unsent() {
    return this.outbox.events.filter((event) => this.owns(event));
  }

  get card() {
    const events = [...this.#logged.values(), ...(this.#facts ?? []), ...this.unsent];
    return new Scorecard(events, this.onAir?.rounds);
  }

  /** Until the server's facts have the hold, a feed's round can still get past it. */
  get isHoldPending() {
    const hold = this.card.fact("hold");
    if ((hold?.through_round ?? null) === null) return false;
    const stored = this.#facts.find((event) => factOf(event) === "hold");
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

  /** The event that `undo` would take back. */
  get lastChange() {
    return this.#undoable.at(-1)?.event;
  }

  owns(event) {
    return event.season === this.season && event.match_id === this.matchId;
  }

  see(view) {
    if (view !== this.onAir && this.#facts) this.refresh();
    this.onAir = view;
  }

  async refresh() {
    const read = ++this.#reads;
    const facts = await this.server.facts(this.season, this.matchId);
    if (!facts || (read < this.#reads && this.#facts)) return;
    const before = this.#facts && this.card;
    this.#facts = facts;
    const { card } = this;
    const isNews = (event) =>
      card.fact(factOf(event)) === event && !sameVersion(event, before.fact(factOf(event)));
    const news = before && facts.findLast(isNews);
    if (news) this.tell(`Changed elsewhere. ${describe(news, card.schedule)}`, "notable");
    this.onChange();
  }

  learn(event) {
    this.#logged.set(factOf(event), event);
  }

  /** The scorer's version goes over someone else's, which an undo will bring back. */
  overrule(rival, event) {
    this.#supersede(rival);
    this.#written.set(factOf(event), event);
    this.#undoable.push({ event, replaced: rival });
    this.tell(describe(event, this.card.schedule));
  }

  giveWay(rival) {
    this.#supersede(rival);
    this.tell(`Kept theirs. ${describe(rival, this.card.schedule)}`, "notable");
  }

  tell(text, tone) {
    this.news = { text, tone };
    this.onChange();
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

  async undo() {
    const last = this.#undoable.pop();
    if (!last) return;
    const basis = this.#written.get(factOf(last.event));
    if (await this.#write(last.replaced ?? BLANKS[last.event.type](last.event), basis)) {
      this.tell(`Undone: ${describe(last.event, this.card.schedule)}`);
    }
  }

  /** Write a new version of a fact. `basis` is the one that the scorer was looking at. */
  async change(fields, basis = this.card.fact(factOf(fields))) {
    const written = await this.#write(fields, basis);
    if (!written) return;
    if (written.replaced || written.event.type in BLANKS) this.#undoable.push(written);
    this.tell(describe(written.event, this.card.schedule));
  }

  /** The server will never take this event, so it is as if it had not been entered. */
  drop(event, cause) {
    this.#undoable = this.#undoable.filter((change) => change.event !== event);
    this.tell(`${capitalised(subject(event))} was not saved: ${cause}`, "bad");
  }

  // The scorer's earlier versions of this fact are no longer theirs to undo.
  #supersede(rival) {
    this.learn(rival);
    this.#undoable = this.#undoable.filter(({ event }) => factOf(event) !== factOf(rival));
  }

  #holdAfter(round) {
    this.change({ type: "match_hold", through_round: round });
  }

  async #write(fields, basis) {
    const { card } = this;
    const replaced = card.fact(factOf(fields));
    const identity = { season: this.season, match_id: this.matchId };
    const event = { ...fields, ...identity, revision: revisionOf(replaced) + 1 };
    if (replaced && !sameVersion(replaced, basis)) {
      if (!(await askWhoseStands(event, replaced, card.schedule))) return this.giveWay(replaced);
    }
    this.#written.set(factOf(event), event);
    this.outbox.add(event);
    return { event, replaced };
  }
}

/** The fighters of the latest round. */
function lineUp(card) {
  const latest = Object.entries(card.fought.at(-1) ?? {});
  return Object.fromEntries(latest.filter(([name]) => name.includes("fighter")));
}
