// A season's fighters follow a round by up to a second. A card drawn from the two as they arrive
// would name the new fighter over the figures from before the round, or find no such fighter.

// Figures can also move for a reason that this match does not show, so waiting must end.
const PATIENCE_MS = { sameMatch: 5000, newMatch: 1500 };
const SAME_WPA = 1e-9;

/** `{ match, board }`, as they last stood with the board counting all of that match's rounds. */
export function agreedBoard(source, { season, match: id }) {
  const now = { match: source.contest(), board: source.seasonView("fighters") };
  if (!now.board || now.match === undefined) return {};
  const memory = source.memory(JSON.stringify(["board", season, id]));
  const { agreed = now } = memory;
  const isSameMatch = agreed.match?.season === now.match?.season && agreed.match?.match_id === now.match?.match_id;
  if (!hasCaughtUp(now, agreed, isSameMatch)) {
    memory.giveUpAt ??= performance.now() + PATIENCE_MS[isSameMatch ? "sameMatch" : "newMatch"];
    if (performance.now() < memory.giveUpAt) {
      source.redrawIn(memory.giveUpAt - performance.now() + 1);
      return isSameMatch ? agreed : {};
    }
  }
  Object.assign(memory, { agreed: now, giveUpAt: undefined });
  return now;
}

/** A match has the ids that it was sent, which may be of another spelling. */
export function idOnBoard({ aliases }, sent) {
  return Object.hasOwn(aliases, sent) ? aliases[sent] : sent;
}
/** Whether everyone whose part in the match has changed has moved as much on the board. */
function hasCaughtUp(now, agreed, isSameMatch) {
  const roundsOf = (match) => partsIn(match).map((part) => ({ ...part, id: idOnBoard(now.board, part.id) }));
  const before = isSameMatch ? agreed.match : undefined;
  const ids = new Set([now.match, before].flatMap(roundsOf).map(({ id }) => id));
  return [...ids].every((id) => {
    const [part, partBefore] = [now.match, before].map((match) => totals(roundsOf(match).filter((one) => one.id === id)));
    const [row, rowBefore] = [now, agreed].map(({ board }) => board.fighters.find((one) => one.id === id) ?? totals([]));
    const hasMovedAlike = (figure) => Math.abs(row[figure] - rowBefore[figure] - (part[figure] - partBefore[figure])) < SAME_WPA;
    return isSame(part, partBefore) || isSame(part, row) || ["rounds", "wpa"].every(hasMovedAlike);
  });
}

/** Each fighter's part in each round that counts for the season. */
function partsIn(match) {
  const named = match?.timeline.filter((row) => row.home_fighter_id && row.away_fighter_id) ?? [];
  return named.flatMap((row) => ["home", "away"].map((side) => ({ id: row[`${side}_fighter_id`], wpa: row[`${side}_wpa`] ?? 0 })));
}

function totals(rounds) {
  return { rounds: rounds.length, wpa: rounds.reduce((sum, { wpa }) => sum + wpa, 0) };
}

function isSame(one, other) {
  return one.rounds === other.rounds && Math.abs(one.wpa - other.wpa) < SAME_WPA;
}
