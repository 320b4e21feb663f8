// The pound-for-pound ranking, and a boxer's card.

import { fixed, record, signed } from "../../format.js";
import { h } from "../dom.js";
import { capitalised, counted, day, dotted } from "../parts.js";
import { opponentFinder } from "./finder.js";
import { components, figures, heading, numberColumn, panel } from "./layout.js";
import { noAthlete, rankLink, rankingPage, resultMark } from "./ranking.js";

const NEUTRAL_RISK = 50;
const COMPONENTS = {
  level_of_opposition: ["Level of opposition", "Opponents’ records on the night"],
  win_rate: ["Win rate", "Wins among all results"],
  versus_one: ["Versus one", "All opponents as one record"],
  age_activity: ["Age and activity", "How lately, and how often"],
  weight_cutting: ["Weight cutting", "The cut from natural weight"],
};
const cut = (percentage) => (percentage === null ? fixed(null) : `${signed(percentage, 1)}%`);

const BOXING = {
  id: "boxing",
  title: "Pound for pound",
  score: "p4p",
  scoreTitle: "P4P",
  entry: "Active boxers with enough bouts, by career score",
  columns: Object.entries(COMPONENTS).map(([name, [title]]) =>
    numberColumn(title, name, name === "weight_cutting" ? cut : fixed, "wide"),
  ),
};

export const boxingRankingPage = (...page) => rankingPage(BOXING, ...page);

export function boxerPage(page, pool, athleteId) {
  const { views } = page;
  const boxer = views.read("boxing", pool, "athletes", athleteId);
  const rank = rankLink(BOXING, views, pool, athleteId);
  if (boxer === undefined) return null;
  if (boxer === null) return noAthlete(BOXING, pool, athleteId);
  const about = dotted(
    boxer.division,
    boxer.height_cm && `${fixed(boxer.height_cm, 0)} cm`,
    `Last fought ${day(boxer.last_bout)}`,
    !boxer.active && "Inactive",
  );
  const { high, low } = boxer.risk_bouts;
  const risk = boxer.risk_factor === null ? null : boxer.risk_factor - NEUTRAL_RISK;
  const body = [
    heading(boxer.name, about, rank),
    figures(
      ["P4P", fixed(boxer.career.p4p), "Career, out of 100"],
      ["Last ten", fixed(boxer.last_10.p4p), "P4P over those bouts"],
      [
        "Record",
        record(boxer.record),
        boxer.no_contests
          ? counted(boxer.no_contests, "no contest")
          : `${counted(boxer.career.bouts, "bout")} in this pool`,
      ],
      ["Risk factor", signed(risk, 1), `${counted(high, "step")} up, ${low} down`],
    ),
    opponentFinder(page, BOXING.id, pool, athleteId),
    panel(
      "Form",
      h("span.muted.small", "The latest on the right"),
      h("div.form", [...boxer.form].map(resultMark)),
    ),
    h("div.columns", breakdown("Career", boxer.career), breakdown("Last ten", boxer.last_10)),
  ];
  return { title: boxer.name, body };
}

function breakdown(title, metrics) {
  const rows = Object.entries(COMPONENTS).map(([name, [label, about]]) => {
    const { score, contribution } = metrics.breakdown[name];
    const missing = metrics.missing[name];
    const raw = name === "weight_cutting" && `${about}: ${cut(metrics[name])}`;
    const remark = contribution === null ? "Left out" : `Adds ${fixed(contribution)}`;
    return { title: label, about: missing ? capitalised(missing) : raw || about, score, remark };
  });
  const pace = dotted(counted(metrics.bouts, "bout"), `${fixed(metrics.bouts_a_year)} a year`);
  return panel(title, h("span.muted.small", pace), components(rows));
}
