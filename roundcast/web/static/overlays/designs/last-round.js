import { percents, signed, times } from "../../format.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, scheduledMatch, spoken } from "../parts.js";

export function design(source) {
  const match = scheduledMatch(source);
  const row = match?.timeline.at(-1);
  if (!row) return;
  const note = [row.weight_class, row.method].filter(Boolean).map(spoken).join(" · ");
  return box(
    "panel last-round",
    heading(`Round ${row.round}`, note),
    corner(match, row, "home"),
    corner(match, row, "away"),
    row.leverage != null && swing(match, row),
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

/** Told from the side that gained. */
function swing(match, row) {
  const gainer = row.home_wp_after >= row.home_wp_before ? 0 : 1;
  const before = percents(row.home_wp_before, false)[gainer];
  const after = percents(row.home_wp_after, row.rounds_left === 0)[gainer];
  return box(
    "foot",
    fitted("label", `${[match.home, match.away][gainer]} to win`),
    box("value", before, box("arrow"), after),
    box("label", "Leverage"),
    box("value", times(row.leverage)),
  );
}
