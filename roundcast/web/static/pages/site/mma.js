// The GOAT ranking, and an MMA athlete's card with their career curve.

import { fixed, percent, record } from "../../format.js";
import { h } from "../dom.js";
import { address } from "../frame.js";
import { counted, day, dotted, methodName } from "../parts.js";
import { curve } from "./curve.js";
import { opponentFinder } from "./finder.js";
import {
  column,
  components,
  figures,
  heading,
  link,
  numberColumn,
  panel,
  table,
} from "./layout.js";
import { noAthlete, rankLink, rankingPage, resultMark } from "./ranking.js";

const COMPONENTS = {
  peak: ["Peak", "The best run of bouts"],
  resume: ["Résumé", "Wins, by the opponent’s tier"],
  championship: ["Championship", "Belts won, defended and held"],
  dominance: ["Dominance", "Margins in the statistics"],
  longevity: ["Longevity", "Years against good opponents"],
  consistency: ["Consistency", "Steady ratings and results"],
  finishing: ["Finishing", "Knockouts and submissions"],
  fight_iq: ["Fight IQ", "Skill entering the latest bout"],
};
const TITLES = {
  championship_win: "Won the title",
  interim_win: "Won the interim title",
  defense: "Defended the title",
  loss: "Title bout",
};
const SOURCES = { feed: "From the feed", roundcast: "Roundcast’s own" };

const MMA = {
  id: "mma",
  title: "MMA’s greatest",
  score: "goat",
  scoreTitle: "GOAT",
  entry: "Whole careers, by GOAT score",
  columns: [
    ...["peak", "resume", "championship", "dominance"].map((name) =>
      numberColumn(COMPONENTS[name][0], name, fixed, "wide"),
    ),
    numberColumn("Rating", "rating", fixed, "wide"),
    numberColumn("Evidence", "evidence_strength", (strength) => fixed(strength, 0), "wide"),
  ],
};

export const mmaRankingPage = (...page) => rankingPage(MMA, ...page);

export function mmaAthletePage(page, pool, athleteId) {
  const { views } = page;
  const athlete = views.read("mma", pool, "athletes", athleteId);
  const history = views.read("mma", pool, "athletes", athleteId, "history");
  const rank = rankLink(MMA, views, pool, athleteId);
  if (athlete === undefined || history === undefined) return null;
  if (athlete === null) return noAthlete(MMA, pool, athleteId);
  const snapshots = history?.snapshots ?? [];
  const { no_contests } = athlete.record;
  const body = [
    heading(athlete.name, dotted(athlete.division, `Last fought ${day(athlete.last_bout)}`), rank),
    figures(
      [
        "GOAT score",
        fixed(athlete.goat),
        athlete.goat === null ? "Too little evidence" : "Out of 100",
      ],
      [
        "Record",
        record(athlete.record),
        dotted(belts(athlete.titles), no_contests && counted(no_contests, "no contest")),
      ],
      ["Rating", fixed(athlete.rating), SOURCES[athlete.rating_source]],
      ["Evidence", fixed(athlete.evidence_strength, 0), "How complete the data is"],
    ),
    opponentFinder(page, MMA.id, pool, athleteId),
    panel("Career curve", h("span.muted.small", "After each bout"), careerCurve(snapshots)),
    panel(
      "Components",
      h("span.muted.small", "Each out of 100"),
      h("div.two-up", breakdown(athlete)),
    ),
    panel("Bouts", null, bouts(pool, snapshots)),
  ];
  return { title: athlete.name, body };
}

function belts({ championship_wins: won, defenses }) {
  return won > 0 && `${counted(won, "title")}, ${counted(defenses, "defense")}`;
}

function breakdown(athlete) {
  const rows = Object.entries(COMPONENTS).map(([name, [title, about]]) => {
    const [score, points] = [athlete.components[name], athlete.contributions[name]];
    const share = points !== null && `${fixed(athlete.weights[name], 0)}% · adds ${fixed(points)}`;
    const source = name === "fight_iq" && SOURCES[athlete.fight_iq_source];
    return {
      title,
      about: dotted(about, source),
      score,
      remark: score === null ? "Too little evidence" : share,
    };
  });
  return components(rows);
}

function careerCurve(snapshots) {
  const line = (title, name, tone) => ({
    title,
    class: tone,
    points: snapshots
      .filter((bout) => bout[name] !== null)
      .map((bout) => ({
        x: Date.parse(bout.date),
        y: bout[name],
        about: `${title} ${fixed(bout[name])} after ${bout.opponent}, ${day(bout.date)}`,
      })),
  });
  const lines = [line("Rating", "rating", "away"), line("GOAT score", "goat", "accent")];
  return curve("GOAT score and rating after each bout", lines, dateMarks(snapshots));
}

/** Each new year of the career; for one that saw none, the day that it began. */
function dateMarks(snapshots) {
  if (!snapshots.length) return [];
  const [first, last] = [snapshots[0].date, snapshots.at(-1).date];
  const [firstYear, lastYear] = [parseInt(first, 10), parseInt(last, 10)];
  if (firstYear === lastYear) return [[Date.parse(first), firstYear]];
  const years = Array.from({ length: lastYear - firstYear }, (_, index) => firstYear + index + 1);
  return years.map((year) => [Date.UTC(year, 0), year]);
}

function bouts(pool, snapshots) {
  const opponent = (bout) => [
    link(address("mma", pool, "athletes", bout.opponent_id), bout.opponent),
    h(
      "small",
      dotted(day(bout.date), methodName(bout.method)),
      bout.title && [" · ", h("span.high", TITLES[bout.title])],
    ),
  ];
  const columns = [
    column(h("span.unseen", "Result"), "rank", (bout) => resultMark(bout.result[0].toUpperCase())),
    column("Opponent", "name", opponent),
    numberColumn("Their rating", "opponent_rating", fixed, "wide"),
    numberColumn("Chance before", "win_probability", percent, "wide"),
    numberColumn("Rating", "rating", fixed),
    numberColumn("GOAT", "goat", fixed),
  ];
  return table("Bouts", columns, [...snapshots].reverse());
}
