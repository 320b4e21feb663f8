import { winChart } from "../../chart.js";
import { boutResult, percents } from "../../format.js";
import { box } from "../nodes.js";
import { chartSide, heading } from "../parts.js";
import { SIDES, billing } from "./parts.js";

export function boutChart(bout, brands) {
  // A no contest has no probability now, but its rounds had.
  if (bout.red_wp === null && bout.timeline.at(-1)?.red_wp_after == null) return;
  const now = percents(bout.red_wp, Boolean(bout.result));
  const opening = percents(bout.opening_red_wp, false);
  const athlete = (corner, index) => chartSide(SIDES[corner], bout[corner], brands, now[index], `Opened ${opening[index]}`);
  const key = box("key", box("name", "Leverage"), box("label", "What each round could swing"));
  return box(
    "panel chart",
    brands.colors(bout),
    heading("Win probability", progress(bout)),
    box(
      "body",
      box("teams", Object.keys(SIDES).map(athlete), key),
      box("plot", winChart(bout, { width: 1080, height: 400, fontSize: 22 })),
    ),
  );
}

function progress(bout) {
  if (bout.status === "scheduled") return billing(bout);
  if (bout.status === "awaiting_decision") return "Awaiting decision";
  return boutResult(bout) || `${bout.timeline.length} of ${bout.rounds} rounds fought`;
}
