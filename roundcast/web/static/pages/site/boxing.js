// A boxer's card.

import { fixed, record, signed } from "../../format.js";
import { h } from "../dom.js";
import { capitalised, counted, day, dotted } from "../parts.js";
import { athletePage, ranksPanel, resultMark } from "./athlete.js";
import { opponentFinder } from "./finder.js";
import { components, figures, heading, panel } from "./layout.js";
import { BOXING, described } from "./sports.js";

const NEUTRAL_RISK = 50;

export const boxerPage = athletePage(BOXING, cardPage);

function cardPage(page, pool, boxer) {
  const about = dotted(
    boxer.division,
    boxer.height_cm && `${fixed(boxer.height_cm, 0)} cm`,
    `Last fought ${day(boxer.last_bout)}`,
    !boxer.active && "Inactive",
  );
  const { high, low } = boxer.risk_bouts;
  const risk = boxer.risk_factor === null ? null : boxer.risk_factor - NEUTRAL_RISK;
  const body = [
    heading(boxer.name, about),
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
    ranksPanel(page, BOXING, pool, boxer),
    opponentFinder(page, BOXING, pool, boxer),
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
  const rows = Object.entries(metrics.breakdown).map(([name, { score, contribution }]) => {
    const { title: label, about } = described(BOXING, name);
    const missing = metrics.missing[name];
    const raw = name === "weight_cutting" && `The cut from natural weight: ${signed(metrics[name], 1)}%`;
    const remark = contribution === null ? "Left out" : `Adds ${fixed(contribution)}`;
    return { title: label, about: missing ? capitalised(missing) : raw || about, score, remark };
  });
  const pace = dotted(counted(metrics.bouts, "bout"), `${fixed(metrics.bouts_a_year)} a year`);
  return panel(title, h("span.muted.small", pace), components(rows));
}
