// What the two sports' rankings and cards share.

import { record } from "../../format.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { day, dotted, empty } from "../parts.js";
import { foundAthletes } from "./finder.js";
import {
  column,
  heading,
  isFound,
  link,
  numberColumn,
  placeColumn,
  scoreWithBar,
  search,
  switcher,
} from "./layout.js";
import { meant, noSuch } from "./missing.js";
import { sortedTable } from "./sorting.js";

/** `sport` is `{ id, title, score, scoreTitle, entry, columns }`. */
export function rankingPage(sport, page, wantedPool, wantedDivision) {
  const { views } = page;
  const { id, title } = sport;
  const listing = views.read("pools");
  if (listing === undefined) return null;
  const pools = (listing?.pools ?? [])
    .filter((entry) => entry.sport === id)
    .map((entry) => entry.pool);
  if (!pools.length) return { title, body: [heading(title), noBouts()] };
  const pool = meant(wantedPool ?? pools[0], pools);
  if (!pool) {
    const others = pools.map((other) => [address(id, other, "ranking"), other]);
    return noSuch("pool", `There is no pool “${wantedPool}”. These have bouts:`, others);
  }
  const overall = views.read(id, pool, "ranking");
  if (overall === undefined) return null;
  const divisions = (overall?.divisions ?? []).map(({ key, name }) => [key, name]);
  const division = wantedDivision && meant(wantedDivision, divisions.map(([key]) => key));
  if (wantedDivision && !division) {
    const others = divisions.map(([key, name]) => [address(id, pool, "ranking", key), name]);
    const advice = `${pool} has no division “${wantedDivision}”. It has these rankings:`;
    return noSuch("division", advice, [[address(id, pool, "ranking"), "All divisions"], ...others]);
  }
  const ranking = division ? views.read(id, pool, "ranking", division) : overall;
  if (ranking === undefined) return null;
  const body = [
    heading(
      title,
      dotted(`Pool ${pool}`, ranking?.division, ranking && `As of ${day(ranking.as_of)}`),
      switcher("Pool", pools, pool, (other) =>
        address(id, other, "ranking"),
      ),
      switcher("Division", [["", "All"], ...divisions], division ?? "", (key) =>
        key ? address(id, pool, "ranking", key) : address(id, pool, "ranking"),
      ),
    ),
    h(
      "section.panel",
      h("div.row.apart", search("Find an athlete", page), h("span.muted.small", sport.entry)),
      rankingTable(sport, pool, ranking?.athletes ?? [], page),
    ),
  ];
  return { title: dotted(title, ranking?.division), body };
}

function noBouts() {
  const advice = [
    "Send results with ",
    h("code", "roundcast publish"),
    ", or turn a public data set into them with ",
    h("code", "roundcast import"),
    ".",
  ];
  return empty("No bouts yet", advice);
}

function rankingTable(sport, pool, athletes, page) {
  const isShown = (athlete) => isFound(page.choices, athlete.name);
  if (!athletes.some(isShown)) return notRanked(sport, pool, page);
  const name = (athlete) => [
    link(address(sport.id, pool, "athletes", athlete.id), athlete.name),
    h("small", dotted(record(athlete.record), athlete.division)),
  ];
  const columns = [
    placeColumn,
    column("Athlete", "name", name),
    numberColumn(sport.scoreTitle, sport.score, scoreWithBar),
    ...sport.columns,
  ];
  const rows = athletes.map((athlete) => ({ ...athlete, ...athlete.components }));
  return sortedTable("Ranking", columns, rows, page, { by: sport.score, isShown });
}

// Everyone has a card, ranked or not.
function notRanked(sport, pool, page) {
  if (!page.choices.search?.trim())
    return h("p.muted", "Nobody qualifies yet. Type a name to find an athlete's card.");
  const addressOf = (id) => address(sport.id, pool, "athletes", id);
  return [
    h("p.muted", "Not in this ranking. In the whole pool:"),
    foundAthletes(page, sport.id, pool, addressOf),
  ];
}

export function noAthlete(sport, pool, athleteId) {
  const advice = `Nobody in the pool ${pool} has the id ${athleteId}.`;
  const all = h("a.button", { href: address(sport.id, pool, "ranking") }, "See the ranking");
  return { title: "No such athlete", body: empty("No such athlete", advice, all) };
}

/** A link to the pool's ranking, saying where this athlete stands in it. */
export function rankLink(sport, views, pool, athleteId) {
  const ranked = views.read(sport.id, pool, "ranking")?.athletes.find(({ id }) => id === athleteId);
  const text = ranked ? `No. ${ranked.rank} in ${pool}` : `Ranking of ${pool}`;
  return h("a.button", { href: address(sport.id, pool, "ranking") }, text);
}

const RESULTS = { W: "Win", L: "Loss", D: "Draw", N: "No contest" };

export function resultMark(letter) {
  const name = RESULTS[letter];
  return h(
    "span.mark",
    { class: `mark-${letter}`, role: "img", title: name, "aria-label": name },
    letter === "N" ? "NC" : letter,
  );
}
