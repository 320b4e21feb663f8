// Which fact an event is a version of, and which version stands. For matches and bouts alike.

import { viewPath } from "../../live.js";

const MATCH_FACTS = { match_scheduled: "schedule", match_status: "status", match_hold: "hold" };
const BOUT_FACTS = {
  bout_scheduled: () => "schedule",
  bout_started: () => "start",
  round_ended: ({ round }) => `round ${round} bell`,
  round_scored: ({ round, judge }) => `round ${round} judge ${judge}`,
  round_stats: ({ round }) => `round ${round} stats`,
  points_deducted: ({ round, corner }) => `round ${round} deduction ${corner}`,
  bout_ended: () => "ending",
  bout_cancelled: () => "cancellation",
};
// What undoes a fact's first version. A match cannot be unscheduled.
const MATCH_BLANKS = {
  round_result: ({ round }) => ({ type: "round_voided", round }),
  round_planned: ({ round }) => ({ type: "round_planned", round }),
  match_hold: () => ({ type: "match_hold", through_round: null }),
  match_status: () => ({ type: "match_status", status: "open" }),
};

/** What a `bout_scheduled` means by the fields that it leaves out. */
export const BOUT_DEFAULTS = { order: 0, judges: 3, scoring: "closed", red_win_probability: 0.5 };

export const isOfBout = (event) => "bout_id" in event;
export const isVoid = (event) => event.type === "entry_voided";
export const isBlank = (event) => isVoid(event) || event.type === "round_voided";
export const revisionOf = (event) => event?.revision ?? 0;

export function factOf(event) {
  if (event.type === "round_planned") return `round ${event.round} plan`;
  const nameOf = BOUT_FACTS[event.of ?? event.type];
  return nameOf?.(event) ?? MATCH_FACTS[event.type] ?? `round ${event.round}`;
}

/** The path of the contest, a match or a bout, that the event is about. */
export function pathOf(event) {
  if (isOfBout(event)) return viewPath("cards", event.card, "bouts", event.bout_id);
  return viewPath("seasons", event.season, "matches", event.match_id);
}

/** The same for every version of one fact, and for nothing else. */
export const identityOf = (event) => `${pathOf(event)} ${factOf(event)}`;

/** The version that takes this one back, or null if there is none. */
export function blankOf(event) {
  const { type, season, match_id, card, bout_id, round, judge, corner } = event;
  if (!isOfBout(event)) {
    return type in MATCH_BLANKS ? { ...MATCH_BLANKS[type](event), season, match_id } : null;
  }
  // The round of an ending is no part of its identity.
  const where = type === "bout_ended" ? {} : { round, judge, corner };
  return isVoid(event) ? null : { type: "entry_voided", of: type, card, bout_id, ...where };
}

/** Whether two versions say the same. The server orders fields its own way, and omits defaults. */
export function sameVersion(one, other) {
  const inFull = (event) =>
    event?.type === "bout_scheduled" ? { ...BOUT_DEFAULTS, ...event } : (event ?? {});
  return JSON.stringify(inFull(one), inOrder) === JSON.stringify(inFull(other), inOrder);
}

/** Whether two versions differ in nothing but their revision. */
export const saysTheSame = (one, other) =>
  sameVersion({ ...one, revision: null }, { ...other, revision: null });

/** Whether `other` says all that `one` does. A result may say more, such as who fought. */
export const includes = (other, one) =>
  saysTheSame(other, one.type === "round_result" ? { ...other, ...one } : one);

function inOrder(_name, value) {
  if (Array.isArray(value) && !value.length) return undefined;
  if (value?.constructor !== Object) return value ?? undefined;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** By fact. As in the log, the highest revision stands, and among equals the last in `events`. */
export function standing(events) {
  const facts = new Map();
  for (const event of events) {
    if (revisionOf(event) >= revisionOf(facts.get(factOf(event)))) facts.set(factOf(event), event);
  }
  return facts;
}
