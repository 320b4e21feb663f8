// Fighters' names, so that each is typed once.

import { recall, remember } from "./memory.js";

const REMEMBERED_A_TEAM = 40;

export function rememberFighter(team, name) {
  if (!name) return;
  const names = new Set([name, ...(recall(`roster.${team}`) ?? [])]);
  remember(`roster.${team}`, [...names].slice(0, REMEMBERED_A_TEAM));
}

/**
 * One side's ids by name: from this match, the season's leaderboard and this browser. A feed's id
 * must go with its name, or the fighter would count as two.
 */
export function rosterOf(side, card, leaderboard) {
  const team = card.schedule[side];
  const known = [
    ...[...card.fought, ...card.plans].map((result) => [
      result[`${side}_fighter`],
      result[`${side}_fighter_id`],
    ]),
    ...leaderboard.filter((fighter) => fighter.team === team).map(({ name, id }) => [name, id]),
    ...(recall(`roster.${team}`) ?? []).map((name) => [name]),
  ];
  const roster = new Map();
  for (const [name, id] of known) if (name && !roster.has(name)) roster.set(name, id);
  return roster;
}
