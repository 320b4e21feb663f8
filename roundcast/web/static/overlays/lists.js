// Which leaderboard, standings or ranking a graphic's options choose. web/feed_reading.py does it for feeds.

import { dotted } from "./bouts/parts.js";
import { choiceMeant } from "./naming.js";
import { spoken } from "./parts.js";

const ALL = "all";
const STAGES = { regular: "Regular season", playoffs: "Playoffs" };
const TITLES = { boxing: "Pound for pound", mma: "Greatest of all time", contenders: "Contenders" };
const NARROWINGS = ["gender", "weight_class", "phase"];
const SYNONYMS = new Map(Object.entries({ women: "female", f: "female", men: "male", m: "male" }));

/** The `view`, and its `scope` in words. */
export function leaderboardOf(source, { stage = ALL, ...options }) {
  const whole = source.seasonView("fighters");
  const chosen = NARROWINGS.map((name) => choice(whole?.choices[name], SYNONYMS.get(options[name]?.toLowerCase()) ?? options[name]));
  const keys = [stage, ...chosen.map(({ key }) => key)];
  return {
    view: keys.every((key) => key === ALL) ? whole : source.seasonView("leaderboards", ...keys),
    scope: dotted(STAGES[stage], ...chosen.map(({ name }) => spoken(name))),
  };
}

export function standingsOf(source, { stage = "regular" }) {
  if (stage === ALL) return { view: source.seasonView("teams"), scope: "With playoffs" };
  return { view: source.seasonView("standings", stage), scope: STAGES[stage] };
}

/** The `view`, with its `table` of columns and its `title`. */
export function rankingOf(source, path, { list, division }) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  // Boxing has the one list, which is of active boxers already.
  const parts = [sport, pool, sport === "mma" ? list : "ranking"];
  const overall = source.view(...parts);
  const { key } = choice(overall?.divisions, division);
  const table = parts[2] === "contenders" ? "contenders" : sport;
  return { view: key === ALL ? overall : source.view(...parts, key), table, title: TITLES[table], pool };
}

/**
 * An athlete's `row` in one ranking, and that ranking's `title`. Without a `division` it is their
 * own, and one who is no contender has their place among the greatest.
 */
export function placeOf(source, athlete, { list, division }) {
  const links = athlete.ranked_in.map(({ path, division: name }) => {
    const parts = path.split("/").map(decodeURIComponent);
    return { parts, list: parts[2], key: parts[3] ?? ALL, name };
  });
  const listed = links.some((link) => link.list === list) ? links.filter((link) => link.list === list) : links;
  const link = division ? choiceMeant(listed, division) : (listed.find(({ name }) => name) ?? listed[0]);
  const row = link && source.view(...link.parts)?.athletes.find(({ id }) => id === athlete.id);
  return row && { row, title: dotted(link.name, TITLES[link.list] ?? TITLES[link.parts[0]]) };
}

/** Until the choices are known, what was typed is tried as a key, so that a delay fills for both at once. */
function choice(choices, typed = ALL) {
  return typed.toLowerCase() === ALL ? { key: ALL } : (choiceMeant(choices ?? [], typed) ?? { key: typed, name: typed });
}
