// What several designs share.

import { HIGH_LEVERAGE, percents, times } from "../format.js";
import { box, figure, fitted } from "./nodes.js";

const ENDINGS = { final: "Final", official: "Final", abandoned: "Abandoned", cancelled: "Cancelled" };

/** The match, once it has teams to name. */
export function scheduledMatch(source) {
  const match = source.contest();
  return match?.home ? match : undefined;
}

/** The word for how a match ended, if it has. */
export function ending(match) {
  return ENDINGS[match.status];
}

/** After the last scheduled round, what is still to come is a round under review. */
export function roundToCome(match) {
  const next = (match.timeline.at(-1)?.round ?? 0) + 1;
  return next <= match.rounds ? next : match.missing_rounds[0];
}

export function heading(title, note) {
  return box("heading", box("title", title), fitted("note", note));
}

/** Both sides' chances, at the ends of a bar that is split between their colours. */
export function chances(homeWp, decided, ...middle) {
  const [home, away] = percents(homeWp, decided);
  return box(
    "chances",
    figure("chance home", home),
    box("split-bar", { share: homeWp }, box("share home"), box("share away"), ...middle),
    figure("chance away", away),
  );
}

/** Told from the side that gained. `cause` is a leverage, or the word for what else moved it. */
export function swing(names, [homeBefore, homeAfter], decided, cause) {
  const gainer = homeAfter >= homeBefore ? 0 : 1;
  return box(
    "foot",
    fitted("label", `${names[gainer]} to win`),
    box("value", percents(homeBefore, false)[gainer], box("arrow"), percents(homeAfter, decided)[gainer]),
    typeof cause === "string" ? box("label", cause) : [box("label", "Leverage"), box("value", times(cause))],
  );
}

/** A side's block beside the chart. */
export function chartSide(side, who, brands, chance, note) {
  return box(
    `team ${side}`,
    box("billed", brands.image(who), fitted("name", who.name)),
    box("now-and-then", figure("big", chance), box("label", note)),
  );
}

/** The middle of a bug while a round is to come, or under way. */
export function roundCount(label, now, total, time) {
  const count = box("count", figure("now", now), total && box("of", `/${total}`));
  return box(time ? "clock timed" : "clock", box("label", label), count, time);
}

/** The tab that rises from a bug before a round that matters. */
export function cue(contest) {
  const { status, official_leverage: leverage = contest.leverage } = contest;
  const tense = status === "live" && leverage >= HIGH_LEVERAGE;
  return box(tense ? "cue on" : "cue", tense && ["High leverage", box("cue-value", times(leverage))]);
}

/** A round's method for air: "split_decision" is "split decision". */
export function spoken(text) {
  return text?.replaceAll("_", " ");
}
