import { boutBug } from "../bouts/bug.js";
import { scheduledBout } from "../bouts/parts.js";
import { box, figure, fitted } from "../nodes.js";
import { chances, cue, ending, roundToCome, scheduledMatch } from "../parts.js";

export function design(source) {
  const bout = scheduledBout(source);
  if (bout) return boutBug(bout);
  const match = scheduledMatch(source);
  if (!match) return;
  return box(
    "bug",
    cue(match),
    box("panel", box("scoreline", side(match, "home"), clock(match), side(match, "away")), foot(match)),
  );
}

function side(match, which) {
  return box(`side ${which}`, fitted("name", match[which]), figure("score", match[`official_${which}_score`]));
}

function clock(match) {
  if (ending(match)) return box("clock", fitted("ending", ending(match)));
  if (match.status === "scheduled") return box("clock", box("label", "Rounds"), box("count", figure("now", match.rounds)));
  const count = match.rounds && box("count", figure("now", roundToCome(match)), box("of", `/${match.rounds}`));
  return box("clock", box("label", count ? "Round" : "Live"), count);
}

function foot(match) {
  if (match.winner === "draw") return box("verdict", fitted("words", "Match drawn"));
  if (match.winner) return box(`verdict ${match.winner}`, box("tag", "Winner"), fitted("words", match[match.winner]));
  if (ending(match) || match.home_wp == null) return;
  return chances(match.home_wp, false, box("bar-label", "Win probability"));
}
