// From the judges' cards to a result, as in models/cards/decision.py. It is worked out here too, so
// that the scorer has it in an outage.

import { UNOFFICIAL, upTo } from "./bout.js";

/** One judge's points less the deductions, `{ judge, red, blue, rounds }`, or null with no cards. */
export function totalOf(bout, judge) {
  const rounds = upTo(bout.lastRound);
  const cards = rounds.map((round) => bout.card(round, judge)).filter(Boolean);
  if (!cards.length) return null;
  // The unofficial total reads as it does on air, where a deduction waits for its round's card.
  const last = judge === UNOFFICIAL && !bout.ending ? cards.at(-1).round : bout.lastRound;
  const total = (corner) =>
    sum(cards.map((card) => card[`${corner}_points`])) -
    sum(upTo(last).map((round) => bout.deducted(round, corner)));
  return { judge, red: total("red"), blue: total("blue"), rounds: cards.length };
}

export const officialTotals = (bout) =>
  bout.judges.map((judge) => totalOf(bout, judge)).filter(Boolean);

/** The rounds that lack a card, up to the last that any judge scored, or the end of a full bout. */
export function unscoredRounds(bout) {
  const isBegun = (round) => bout.judges.some((judge) => bout.card(round, judge));
  let last = upTo(bout.lastRound).findLast(isBegun);
  if (!last) return [];
  // Some commissions leave the round of a technical decision unscored.
  if (bout.ending?.method === "decision") {
    last = Math.max(last, bout.lastRound - (bout.isTechnical ? 1 : 0));
  }
  return upTo(last).filter((round) => !bout.isScored(round));
}

/** `{ result, decision }` on the rounds scored so far. Null without cards, or with one missing. */
export function verdictOf(bout) {
  const leads = officialTotals(bout).map(({ red, blue }) => Math.sign(red - blue));
  if (!leads.length || unscoredRounds(bout).length) return null;
  const [red, blue, draw] = [1, -1, 0].map((sign) => leads.filter((lead) => lead === sign).length);
  const [result, agreeing] = Object.entries({ red, blue, draw }).sort((a, b) => b[1] - a[1])[0];
  if (2 * agreeing < leads.length) return { result: "draw", decision: "split" };
  if (agreeing === leads.length) return { result, decision: "unanimous" };
  return { result, decision: result !== "draw" && red && blue ? "split" : "majority" };
}

/** The verdict of a bout that went the distance, once every card is in. */
export const finalVerdictOf = (bout) => (bout.isScored(bout.rounds) ? verdictOf(bout) : null);

/** The ending as the bout's view will have it. */
export function resultOf(bout) {
  const { ending } = bout;
  const verdict = ending.method === "decision" ? verdictOf(bout) : null;
  const byCards = verdict?.result === ending.result ? verdict.decision : null;
  return { ...ending, decision: ending.decision ?? byCards, technical: bout.isTechnical };
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
