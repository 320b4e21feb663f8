// The front page: what is live, and the season around it.

import { HIGH_LEVERAGE, times } from "../../format.js";
import { h } from "../dom.js";
import { address, seasonIds } from "../frame.js";
import { badge, dotted, empty, progress, scoreboard, versus } from "../parts.js";
import { leadersTable } from "./fighters.js";
import { heading, link, more, panel } from "./layout.js";
import { chart } from "./match.js";
import { matchesTable, noSeason, standingsTable } from "./season.js";

// A stream carries 16 views, and the rest of this page needs some of them.
const MOST_CARDS = 8;
const DIGEST_ROWS = 5;

export function homePage({ views }) {
  const live = views.read("live");
  const [newest] = seasonIds(views);
  if (live === undefined || views.read("seasons") === undefined) return null;
  const entries = live?.matches ?? [];
  const season = entries[0]?.season ?? newest;
  if (season === undefined) return { title: "Live", body: [heading("Live"), noSeason()] };
  const body = [heading("Live"), liveCards(views, entries), digest(views, season)];
  return { title: "Live", body };
}

const addressOf = ({ season, match_id }) => address("seasons", season, "matches", match_id);

function liveCards(views, entries) {
  if (!entries.length) {
    const advice = "A match appears here as soon as its first round is in.";
    return empty(
      "No match is live",
      advice,
      h("a.button", { href: "/console" }, "Open the console"),
    );
  }
  const matches = entries
    .slice(0, MOST_CARDS)
    .map((entry) => views.read("seasons", entry.season, "matches", entry.match_id));
  const others = entries.slice(MOST_CARDS).map((entry) => link(addressOf(entry), versus(entry)));
  const columns = Math.min(entries.length, 2);
  return [
    h(
      "div",
      { class: columns > 1 ? "columns" : "stack" },
      matches.map((match) => match && card(match, columns)),
    ),
    others.length > 0 && panel("Also live", null, h("div.row", others)),
  ];
}

function card(match, columns) {
  const cue = `High leverage ${times(match.leverage)}`;
  return h(
    "a.panel.card",
    { href: addressOf(match) },
    h(
      "div.row.apart",
      h(
        "span.row",
        badge(match.status),
        h("span.muted", dotted(`Match ${match.match_id}`, progress(match))),
      ),
      match.leverage >= HIGH_LEVERAGE && h("span.badge.notable", cue),
    ),
    scoreboard(match),
    chart(match, columns, 250),
  );
}

function digest(views, season) {
  const read = (name) => views.read("seasons", season, name)?.[name] ?? [];
  const matches = read("matches");
  const fighters = read("fighters");
  const qualified = fighters.filter((fighter) => fighter.qualified);
  const part = (title, name, rows, tableOf) =>
    rows.length > 0 &&
    panel(
      title,
      more(address("seasons", season, name), `All of ${season}`),
      tableOf(season, rows.slice(0, DIGEST_ROWS), { brief: true }),
    );
  return h(
    "div.columns",
    part(
      "Latest results",
      "matches",
      matches.filter((match) => match.winner).reverse(),
      matchesTable,
    ),
    part(
      "Win probability added",
      "fighters",
      qualified.length ? qualified : fighters,
      leadersTable,
    ),
    part("Standings", "teams", read("teams"), standingsTable),
    part(
      "Coming up",
      "matches",
      matches.filter((match) => match.status === "scheduled"),
      matchesTable,
    ),
  );
}
