import { boutBug } from "../bouts/bug.js";
import { scheduledBout } from "../bouts/parts.js";
import { team } from "../brands.js";
import { box, figure, fitted } from "../nodes.js";
import { chances, cue, ending, roundCount, roundToCome, scheduledMatch } from "../parts.js";
import { timeInBug } from "../round-clock.js";

export function design(source, options, brands) {
  const time = timeInBug(source, options);
  const bout = scheduledBout(source);
  if (bout) return boutBug(bout, brands, time);
  const match = scheduledMatch(source);
  if (!match) return;
  return box(
    "bug",
    brands.colors(match),
    cue(match),
    box("panel", box("scoreline", side(match, "home", brands), clock(match, time), side(match, "away", brands)), foot(match)),
  );
}

function side(match, which, brands) {
  const who = team(match[which]);
  return box(`side ${which}`, brands.image(who), fitted("name", brands.short(who)), figure("score", match[`official_${which}_score`]));
}

function clock(match, time) {
  if (ending(match)) return box("clock", fitted("ending", ending(match)));
  if (match.status === "scheduled") return time && match.rounds ? roundCount("Round", 1, match.rounds, time) : roundCount("Rounds", match.rounds);
  if (!match.rounds) return box("clock", box("label", "Live"), time);
  const round = roundToCome(match);
  return round ? roundCount("Round", round, match.rounds, time) : box("clock", fitted("ending awaiting", "Awaiting result"));
}

function foot(match) {
  if (match.winner === "draw") return box("verdict", fitted("words", "Match drawn"));
  if (match.winner) return box(`verdict ${match.winner}`, box("tag", "Winner"), fitted("words", match[match.winner]));
  if (ending(match) || match.official_home_wp == null) return;
  return chances(match.official_home_wp, false, box("bar-label", "Win probability"));
}
