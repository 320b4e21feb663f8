import { winChart } from "../../chart.js";
import { percents } from "../../format.js";
import { boutChart } from "../bouts/chart.js";
import { scheduledBout } from "../bouts/parts.js";
import { box, figure, fitted } from "../nodes.js";
import { ending, heading, scheduledMatch } from "../parts.js";

export function design(source) {
  const bout = scheduledBout(source);
  if (bout) return boutChart(bout);
  const match = scheduledMatch(source);
  if (match?.home_wp == null) return;
  const [home, away] = percents(match.home_wp, Boolean(match.winner));
  const progress = `${match.timeline.length} of ${match.rounds} rounds fought`;
  const team = (side, chance) =>
    box(`team ${side}`, fitted("name", match[side]), figure("big", chance), box("label", points(match[`official_${side}_score`])));
  return box(
    "panel chart",
    heading("Win probability", ending(match) ?? progress),
    box(
      "body",
      box("teams", team("home", home), team("away", away), box("key", box("name", "Leverage"), box("label", "What each round could swing"))),
      box("plot", winChart(match, { width: 1120, height: 600, fontSize: 23 })),
    ),
  );
}

function points(count) {
  return `${count} ${count === 1 ? "point" : "points"}`;
}
