// The front page: what is live, and the cards and the season around it.

import { h } from "../dom.js";
import { address, partsOf, seasonIds } from "../frame.js";
import { badge, day, dotted, empty, progress, scoreboard, versus } from "../parts.js";
import { isUnderWay } from "./billing.js";
import { boutTile } from "./bout.js";
import { runningOrder, topical } from "./cards.js";
import { tile } from "./contest.js";
import { leadersTable } from "./fighters.js";
import { heading, link, more, panel } from "./layout.js";
import { matchesTable, standingsTable } from "./season.js";

// A stream carries 16 views: these, three listings, and three of the season.
const MOST_TILES = 8;
const MOST_CARDS = 2;
const DIGEST_ROWS = 5;

export function homePage({ views }) {
  const [live, listing, seasons] = ["live", "cards", "seasons"].map((name) => views.read(name));
  if ([live, listing, seasons].includes(undefined)) return null;
  const matches = live?.matches ?? [];
  const season = matches[0]?.season ?? seasonIds(views)[0];
  const cards = topical(listing?.cards ?? []);
  const contests = [
    ...matches,
    ...cards.filter(({ current_status }) => isUnderWay(current_status)),
  ];
  const isTonight = cards[0]?.status === "live";
  const body = [
    heading("Live"),
    contests.length ? tiles(views, contests) : !isTonight && nothingLive(season, cards),
    sideBySide(cards.slice(0, MOST_CARDS).map((entry) => cardPanel(views, entry))),
    season !== undefined && digest(views, season),
  ];
  return { title: "Live", body };
}

function sideBySide(panels) {
  return panels.length > 0 && h("div", { class: panels.length > 1 ? "columns" : "stack" }, panels);
}

function nothingLive(season, cards) {
  const toConsole = h("a.button", { href: "/console" }, "Open the console");
  if (cards.length) return h("p.muted", "Nothing is live at the moment.");
  if (season !== undefined)
    return empty(
      "No match is live",
      "A match appears here as soon as its first round is in.",
      toConsole,
    );
  const advice = [
    "Schedule a card or a match in the console, or send a file of results with ",
    h("code", "roundcast publish"),
    ". For a simulated season or night, run ",
    h("code", "roundcast demo"),
    " or ",
    h("code", "roundcast demo --card"),
    ".",
  ];
  return empty("Nothing is scheduled yet", advice, toConsole);
}

/** Each entry is of a live match, or of a card with a bout under way. */
function tiles(views, entries) {
  const pathOf = (entry) => entry.current ?? entry.path;
  const columns = Math.min(entries.length, 2);
  const tileOf = (entry) => {
    const view = views.read(...partsOf(pathOf(entry)));
    return view && (entry.current ? boutTile : matchTile)(view, columns);
  };
  const linkOf = (entry) => link(`#/${pathOf(entry)}`, entry.card ?? versus(entry));
  const others = entries.slice(MOST_TILES).map(linkOf);
  return [
    sideBySide(entries.slice(0, MOST_TILES).map(tileOf)),
    others.length > 0 && panel("Also live", null, h("div.row", others)),
  ];
}

function matchTile(match, columns) {
  const href = address("seasons", match.season, "matches", match.match_id);
  const about = dotted(`Match ${match.match_id}`, progress(match));
  return tile(href, match, about, scoreboard(match), columns);
}

function cardPanel(views, entry) {
  const card = views.read("cards", entry.card);
  const about = h("span.row", h("span.muted.small", day(entry.date)), badge(entry.status));
  return panel(link(address("cards", entry.card), entry.card), about, card && runningOrder(card));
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
