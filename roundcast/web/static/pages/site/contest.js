// What a match and a bout are both shown with.

import { winChart } from "../../chart.js";
import { HIGH_LEVERAGE, isBout, times } from "../../format.js";
import { storyOf } from "../../story.js";
import { h } from "../dom.js";
import { badge } from "../parts.js";
import { chartWidth } from "./layout.js";

export function chart(contest, columns, height) {
  const [left, right] = isBout(contest) ? ["Red", "Blue"] : ["Home", "Away"];
  const steps = isBout(contest) ? contest.timeline : storyOf(contest);
  if (steps.every((step) => (step.home_wp_after ?? step.red_wp_after) == null)) return null;
  const width = chartWidth(columns);
  return h(
    "figure.chart",
    winChart(contest, { width, height: Math.min(height, width * 0.75), fontSize: 14 }),
    h(
      "figcaption.legend",
      h("span.home", `${left} favoured`),
      h("span.away", `${right} favoured`),
      h("span.accent", "High leverage"),
    ),
  );
}

/** A panel that links to the contest's page, and is one of `columns` side by side. */
export function tile(href, contest, about, board, columns) {
  const cue = `High leverage ${times(contest.leverage)}`;
  return h(
    "a.panel.tile",
    { href },
    h(
      "div.row.apart",
      h("span.row", badge(contest.status), h("span.muted", about)),
      contest.leverage >= HIGH_LEVERAGE && h("span.badge.notable", cue),
    ),
    board,
    chart(contest, columns, 250),
  );
}

export function leverageOf({ leverage }) {
  return h("span", { class: leverage >= HIGH_LEVERAGE && "high" }, times(leverage));
}
