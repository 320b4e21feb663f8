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
  sortedBy,
  switcher,
  table,
} from "./layout.js";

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

/** A page of one of a season's lists, `name`. Without a season, it is the newest one's. */
export function seasonPage(views, season, { name, title, about, bodyOf }) {
  const seasons = seasonIds(views);
  if (views.read("seasons") === undefined) return null;
  if (!seasons.length) return { title, body: [heading(title), noSeason()] };
  const shown = season ?? seasons[0];
  const view = views.read("seasons", shown, name);
  if (view === undefined) return null;
  const others = switcher("Season", [...new Set([...seasons, shown])], shown, (id) =>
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
  const { views, choices, choose } = page;
  function bodyOf(shown, matches) {
    const found = matches.filter((match) => isFound(choices, match.home, match.away));
    const by = choices.by ?? "date";
    const rows = by === "date" ? found.reverse() : sortedBy(by, found);
    return h(
      "section.panel",
      search("Find a team", page),
      rows.length
        ? matchesTable(shown, rows, { sorting: { by, choose } })
        : h("p.muted", "No team has that name."),
      h(
        "p.muted.small",
        "Excitement adds up every round's swing in win probability. A comeback is a win from a chance below 25%.",
      ),
    );
  }
  return seasonPage(views, season, { name: "matches", title: "Matches", bodyOf });
}

export function matchesTable(season, matches, { brief, sorting }) {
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
    h("div.row", badge(match.status), match.comeback && h("span.badge.notable", "Comeback"));
  const excitement = (match) => hasScore(match) && fixed(match.excitement, 2);
  const columns = [
    column("Match", "name", teams, "date"),
    matches.some(hasScore) &&
      column("Score", "number", (match) => hasScore(match) && h("b", scoreOf(match))),
    !brief && column("Status", "status", status),
    !brief && column("Excitement", "number wide", excitement, "excitement"),
  ];
  return table("Matches", columns, matches, sorting);
}

export function standingsPage({ views }, season) {
  const key = "A comeback is a win from a chance below 25%. The other team has blown a lead.";
  const bodyOf = (shown, teams) =>
    h("section.panel", standingsTable(shown, teams, {}), h("p.muted.small.wide", key));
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
    !brief && numberColumn("For", "points_for", String, "wide"),
    !brief && numberColumn("Against", "points_against", String, "wide"),
    column("+/−", "number", (team) => signed(team.points_for - team.points_against, 0)),
    !brief && numberColumn("Comebacks", "comebacks", String, "wide"),
    !brief && numberColumn("Blown leads", "blown_leads", String, "wide"),
  ];
  return table("Standings", columns, teams);
}
