// A season's matches and standings.

import { fixed, signed } from "../../format.js";
import { h } from "../dom.js";
import { address, seasonIds } from "../frame.js";
import { badge, day, dotted, empty, scoreOf, teamOf } from "../parts.js";
import {
  column,
  heading,
  isFound,
  link,
  numberColumn,
  placeColumn,
  search,
  switcher,
  table,
} from "./layout.js";
import { meant, noSuch } from "./missing.js";
import { sortedTable } from "./sorting.js";

function noSeason() {
  const advice = [
    "Schedule a match in the console, or send a file of results with ",
    h("code", "roundcast publish"),
    ". For a simulated season, run ",
    h("code", "roundcast demo"),
    ".",
  ];
  return empty(
    "No matches yet",
    advice,
    h("a.button.primary", { href: "/console" }, "Open the console"),
  );
}

/** The season of the match that is live or was last, else the newest. Undefined until known. */
export function currentSeason(views) {
  const match = views.read("live", "match");
  if (match === undefined) return undefined;
  const seasons = seasonIds(views);
  return seasons.includes(match?.season) ? match.season : seasons[0];
}

/** It offers each season's page of `name`. */
export function noSuchSeason(views, typed, name) {
  const others = seasonIds(views).map((id) => [address("seasons", id, name), id]);
  return noSuch("season", `There is no season “${typed}”.${others.length ? " These have matches:" : ""}`, others);
}

/** A page of one of a season's lists, `name`. Without a season, it is the current one's. */
export function seasonPage(views, season, { name, title, about, bodyOf }) {
  const seasons = seasonIds(views);
  if (views.read("seasons") === undefined) return null;
  if (!seasons.length) return { title, body: [heading(title), noSeason()] };
  const shown = season === undefined ? currentSeason(views) : meant(season, seasons);
  if (!shown) return season === undefined ? null : noSuchSeason(views, season, name);
  const view = views.read("seasons", shown, name);
  if (view === undefined) return null;
  const others = switcher("Season", seasons, shown, (id) =>
    address("seasons", id, name),
  );
  const body = view?.[name].length
    ? bodyOf(shown, view[name])
    : empty("Nothing here yet", `This page fills in as the rounds of ${shown} are scored.`);
  return {
    title: `${title} ${shown}`,
    body: [heading(title, dotted(`Season ${shown}`, about), others), body],
  };
}

export function matchesPage(page, season) {
  const { views, choices } = page;
  function bodyOf(shown, matches) {
    const found = matches.filter((match) => isFound(choices, match.home, match.away));
    return h(
      "section.panel",
      search("Find a team", page),
      found.length
        ? sortedTable("Matches", matchColumns(shown, found, {}), found.reverse(), page, { by: "date" })
        : h("p.muted", "No team has that name."),
      h(
        "p.muted.small",
        "Excitement adds up every round's swing in win probability. A comeback is a win from a chance below 25%.",
      ),
    );
  }
  return seasonPage(views, season, { name: "matches", title: "Matches", bodyOf });
}

export const matchesTable = (season, matches, options) =>
  table("Matches", matchColumns(season, matches, options), matches);

function matchColumns(season, matches, { brief }) {
  const team = (match, side) =>
    h(
      "span.side",
      { class: match.winner && match.winner !== side && "beaten" },
      teamOf(match, side),
    );
  const teams = (match) => [
    link(
      address("seasons", season, "matches", match.match_id),
      team(match, "home"),
      h("span.beaten", " v "),
      team(match, "away"),
    ),
    h(
      "small",
      dotted(`Match ${match.match_id}`, day(match.date), match.stage === "playoffs" && "Playoffs"),
    ),
  ];
  const hasScore = (match) => !["scheduled", "cancelled"].includes(match.status);
  const status = (match) =>
    h("div.row", badge(match.status), match.comeback && match.winner === match.competitive_winner && h("span.badge.notable", "Comeback"));
  const excitement = (match) => hasScore(match) && fixed(match.excitement, 2);
  return [
    { ...column("Match", "name", teams, "date"), value: (match) => match.date ?? "" },
    matches.some(hasScore) &&
      column("Score", "number", (match) => hasScore(match) && h("b", scoreOf(match))),
    !brief && column("Status", "status", status),
    !brief && column("Excitement", "number", excitement, "excitement"),
  ];
}

export function standingsPage({ views }, season) {
  const key = "A comeback is a win from a chance below 25%. The other team has blown a lead.";
  const bodyOf = (shown, teams) =>
    h("section.panel", standingsTable(shown, teams, {}), h("p.muted.small", key));
  return seasonPage(views, season, {
    name: "teams",
    title: "Standings",
    about: "Final and official results",
    bodyOf,
  });
}

export function standingsTable(_season, teams, { brief }) {
  const columns = [
    placeColumn,
    column("Team", "name", (team) => h("b", team.name)),
    numberColumn("W", "wins"),
    numberColumn("L", "losses"),
    numberColumn("D", "draws"),
    !brief && numberColumn("For", "points_for", String),
    !brief && numberColumn("Against", "points_against", String),
    column("+/−", "number", (team) => signed(team.points_for - team.points_against, 0)),
    !brief && numberColumn("Comebacks", "comebacks", String),
    !brief && numberColumn("Blown leads", "blown_leads", String),
  ];
  return table("Standings", columns, teams);
}
