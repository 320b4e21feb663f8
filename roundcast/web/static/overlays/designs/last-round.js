import { signed } from "../../format.js";
import { lastBoutRound } from "../bouts/last-round.js";
import { scheduledBout } from "../bouts/parts.js";
import { fighterIn, team } from "../brands.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, scheduledMatch, spoken, swing } from "../parts.js";

const CAUSES = { award: "By award", ruling: "By ruling" };

export function design(source, _options, brands) {
  const bout = scheduledBout(source);
  if (bout) return lastBoutRound(bout, brands);
  const match = scheduledMatch(source);
  const row = match?.timeline.at(-1);
  if (!row) return;
  const note = [row.weight_class, row.method].filter(Boolean).map(spoken).join(" · ");
  return box(
    "panel last-round",
    brands.colors(match),
    heading(`Round ${row.round}`, note),
    corner(match, row, "home", brands),
    corner(match, row, "away", brands),
    row.leverage != null && lastSwing(match, row, brands),
  );
}

/** It ends on the figure that the bug shows, so an award or a ruling since the round takes its place. */
function lastSwing(match, row, brands) {
  const step = match.steps.at(-1) ?? row;
  const names = [match.home, match.away].map((name) => brands.short(team(name)));
  const probabilities = [step.home_wp_before, match.official_home_wp ?? step.home_wp_after];
  return swing(names, probabilities, Boolean(match.winner), CAUSES[step.kind] ?? row.leverage);
}

function corner(match, row, side, brands) {
  const [fighter, club] = [fighterIn(row, side), team(match[side])];
  const wpa = row[`${side}_wpa`];
  return box(
    `corner ${side}`,
    figure("score", row[`${side}_points`]),
    brands.image(fighter, club),
    box("who", fitted("name", (fighter ?? club).name), fighter && fitted("label", brands.short(club))),
    row.credited && box(wpa > 0 ? "credit gain" : "credit", figure("big", signed(wpa)), box("label", "WPA")),
  );
}
