// Searching a whole pool, ranked or not.

import { record } from "../../format.js";
import { viewPath } from "../../live.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { dotted, sentence } from "../parts.js";
import { link, panel, search } from "./layout.js";

/** Links to the athletes whom the page's search finds. `addressOf(id)` may be false, to skip one. */
export function foundAthletes({ answers, choices }, sport, pool, addressOf) {
  const text = choices.search?.trim();
  if (!text) return null;
  const query = new URLSearchParams({ q: text, pool: viewPath(sport, pool) });
  const answer = answers.read("search", `/v1/search?${query}`);
  if (!answer) return null;
  const trouble = answer.error ?? answer.warnings[0];
  if (trouble) return h("p.muted", sentence(trouble));
  const found = answer.results.filter(({ id }) => addressOf(id));
  if (!found.length) return h("p.muted", "Nobody matches.");
  const item = (athlete) =>
    h(
      "li",
      link(addressOf(athlete.id), athlete.name),
      h("small.muted", dotted(record(athlete.record), athlete.division)),
    );
  return h("ul.found", { "aria-label": "Athletes found" }, found.map(item));
}

/** The way from an athlete's page to a matchup. */
export function opponentFinder(page, sport, pool, athleteId) {
  const addressOf = (id) => id !== athleteId && address(sport, pool, "matchups", athleteId, id);
  return panel(
    "Forecast a matchup",
    search("Find an opponent", page),
    foundAthletes(page, sport, pool, addressOf),
  );
}
