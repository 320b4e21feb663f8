// Ids for new matches and bouts.

/** One more than the highest number among the matches' ids. */
export function nextMatchId(matches) {
  const numbers = matches.map((match) => match.match_id).filter((id) => /^\d{1,9}$/.test(id));
  return String(numbers.reduce((highest, id) => Math.max(highest, id), 0) + 1);
}

const ID_BYTES = 6;

/** An id that differs from every other scorer's, without asking the server. */
export function unusedId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether `mine` schedules a new match under the id of `theirs`, which is a different one. */
export const isAnotherMatch = (mine, theirs) =>
  mine.type === "match_scheduled" &&
  mine.revision === 1 &&
  ["home", "away", "date"].some((name) => mine[name] !== theirs[name]);
