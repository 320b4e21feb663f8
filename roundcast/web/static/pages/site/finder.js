// Searching a whole pool, ranked or not.

import { record } from "../../format.js";
import { viewPath } from "../../live.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { dotted, sentence } from "../parts.js";
import { link, panel, search } from "./layout.js";

/** `{ athletes, trouble }`. Nothing without a text, or until there is an answer. */
export function readSearch({ answers }, sport, pool, text) {
  if (!text?.trim()) return null;
  const query = new URLSearchParams({ q: text.trim(), pool: viewPath(sport.id, pool) });
  const answer = answers.read("search", `/v1/search?${query}`);
  if (!answer) return null;
  const trouble = answer.error ?? answer.warnings[0];
  return { athletes: answer.results ?? [], trouble: trouble && sentence(trouble) };
}

export function athleteList(athletes, addressOf) {
  const item = (athlete) =>
    h(
      "li",
      link(addressOf(athlete.id), athlete.name),
      h("small.muted", dotted(record(athlete.record), athlete.division)),
    );
  return h("ul.found", { "aria-label": "Athletes found" }, athletes.map(item));
}

/** The way to a matchup of this athlete. */
export function opponentFinder(page, sport, pool, athlete) {
  const answer = readSearch(page, sport, pool, page.choices.search);
  const others = answer?.athletes.filter(({ id }) => id !== athlete.id);
  return panel(
    `Compare ${athlete.name} with…`,
    search("Find an opponent", page),
    others?.length
      ? athleteList(others, (id) => address(sport.id, pool, "matchups", athlete.id, id))
      : answer && h("p.muted", answer.trouble ?? "Nobody else matches."),
  );
}
