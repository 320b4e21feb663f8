import { signed } from "../../format.js";
import { lastBoutRound } from "../bouts/last-round.js";
import { scheduledBout } from "../bouts/parts.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, scheduledMatch, spoken, swing } from "../parts.js";

export function design(source) {
  const bout = scheduledBout(source);
  if (bout) return lastBoutRound(bout);
  const match = scheduledMatch(source);
  const row = match?.timeline.at(-1);
  if (!row) return;
  const note = [row.weight_class, row.method].filter(Boolean).map(spoken).join(" · ");
  return box(
    "panel last-round",
    heading(`Round ${row.round}`, note),
    corner(match, row, "home"),
    corner(match, row, "away"),
    row.leverage != null && swing([match.home, match.away], [row.home_wp_before, row.home_wp_after], row.rounds_left === 0, row.leverage),
  );
}

function corner(match, row, side) {
  const named = row[`${side}_fighter_id`] && (row[`${side}_fighter`] || row[`${side}_fighter_id`]);
  const wpa = row[`${side}_wpa`];
  return box(
    `corner ${side}`,
    figure("score", row[`${side}_points`]),
    box("who", fitted("name", named || match[side]), named && fitted("label", match[side])),
    row.credited && box(wpa > 0 ? "credit gain" : "credit", figure("big", signed(wpa)), box("label", "WPA")),
  );
}
