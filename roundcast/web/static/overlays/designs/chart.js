import { winChart } from "../../chart.js";
import { percents } from "../../format.js";
import { boutChart } from "../bouts/chart.js";
import { scheduledBout } from "../bouts/parts.js";
import { team } from "../brands.js";
import { box } from "../nodes.js";
import { chartSide, ending, heading, scheduledMatch } from "../parts.js";

export function design(source, _options, brands) {
  const bout = scheduledBout(source);
  if (bout) return boutChart(bout, brands);
  const match = scheduledMatch(source);
  if (match?.official_home_wp == null) return;
  const [home, away] = percents(match.official_home_wp, Boolean(match.winner));
  const progress = `${match.timeline.length} of ${match.rounds} rounds fought`;
  const block = (side, chance) =>
    chartSide(side, team(match[side]), brands, chance, points(match[`official_${side}_score`]));
  return box(
    "panel chart",
    brands.colors(match),
    heading("Win probability", ending(match) ?? progress),
    box(
      "body",
      box("teams", block("home", home), block("away", away), box("key", box("name", "Leverage"), box("label", "What each round could swing"))),
      box("plot", winChart(match, { width: 1080, height: 400, fontSize: 22 })),
    ),
  );
}

function points(count) {
  return `${count} ${count === 1 ? "point" : "points"}`;
}
