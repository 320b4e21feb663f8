// How far ahead a bout that has ended may be dated. It follows `check_not_ahead` in models/codec.py.

const MOST_DAYS_AHEAD = 2;
const DAY_MS = 86_400_000;

/** In UTC, by this browser's clock. */
export const isTooFarAhead = (date) =>
  Date.parse(date) / DAY_MS - Math.floor(Date.now() / DAY_MS) > MOST_DAYS_AHEAD;
