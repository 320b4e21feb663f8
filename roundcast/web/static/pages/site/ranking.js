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
  sortedBy,
  switcher,
  table,
} from "./layout.js";

/** `sport` is `{ id, title, score, scoreTitle, entry, columns }`. */
export function rankingPage(sport, page, wantedPool, division) {
  const { views } = page;
  const { id, title } = sport;
  const listing = views.read("pools");
  if (listing === undefined) return null;
  const pools = (listing?.pools ?? [])
    .filter((entry) => entry.sport === id)
    .map((entry) => entry.pool);
  if (!pools.length) return { title, body: [heading(title), noBouts()] };
  const pool = wantedPool ?? pools[0];
  const overall = views.read(id, pool, "ranking");
  const ranking = division ? views.read(id, pool, "ranking", division) : overall;
  if (overall === undefined || ranking === undefined) return null;
  const divisions = (overall?.divisions ?? []).map(({ key, name }) => [key, name]);
  const body = [
    heading(
      title,
      dotted(`Pool ${pool}`, ranking?.division, ranking && `As of ${day(ranking.as_of)}`),
      switcher("Pool", [...new Set([...pools, pool])], pool, (other) =>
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
  const { choices, choose } = page;
  const by = choices.by ?? sport.score;
  const found = athletes.filter((athlete) => isFound(choices, athlete.name));
  if (!found.length) return notRanked(sport, pool, page);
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
  const rows = found.map((athlete) => ({ ...athlete, ...athlete.components }));
  return table("Ranking", columns, sortedBy(by, rows), { by, choose });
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
