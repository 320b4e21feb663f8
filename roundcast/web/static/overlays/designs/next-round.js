import { times } from "../../format.js";
import { nextBoutRound } from "../bouts/next-round.js";
import { scheduledBout } from "../bouts/parts.js";
import { fighterIn, team } from "../brands.js";
import { box, fitted } from "../nodes.js";
import { chances, heading, roundToCome, scheduledMatch, spoken } from "../parts.js";

// A custom table may know more margins than a screen can hold.
const MOST_ROWS = 9;
const MOST_LETTERS_IN_ROW = 12;

export function design(source, _options, brands) {
  const bout = scheduledBout(source);
  if (bout) return nextBoutRound(bout);
  const match = scheduledMatch(source);
  if (!match?.next_round.length) return;
  const likeliest = [...match.next_round].sort((a, b) => b.probability - a.probability).slice(0, MOST_ROWS);
  const outcomes = likeliest.sort((a, b) => b.margin - a.margin);
  const [home, away] = [team(match.home), team(match.away)];
  const names = namesForRows([home, away].map((who) => brands.short(who)));
  const billed = (side, who) => box(`billed ${side}`, brands.image(who), fitted("name", who.name));
  return box(
    "panel next-round",
    brands.colors(match),
    heading(`Round ${roundToCome(match)} stakes`, `Leverage ${times(match.official_leverage)}`),
    match.next_fighters && pairing(match.next_fighters, brands),
    box("outcome sides", box("label", "If won"), billed("home", home), billed("away", away)),
    outcomes.map((outcome) => box("outcome", margin(outcome, names), chances(outcome.official_home_wp, match.rounds_left === 1))),
    box("foot", box("label", "Win probability after the round")),
  );
}

function pairing(plan, brands) {
  const fighter = (side) => {
    const who = fighterIn(plan, side);
    return box(`planned ${side}`, brands.image(who), fitted("name", who?.name ?? "To be named"));
  };
  return box("pairing", fighter("home"), fitted("label", spoken(plan.weight_class) ?? "v"), fighter("away"));
}

/** Each row says who wins it, in words that fit and that differ. */
function namesForRows([home, away]) {
  const doFit = home !== away && [home, away].every((name) => name.length <= MOST_LETTERS_IN_ROW);
  return doFit ? { home, away } : { home: "Home", away: "Away" };
}

function margin({ margin: points }, names) {
  if (points === 0) return fitted("margin", "Even");
  const side = points > 0 ? "home" : "away";
  return fitted(`margin ${side}`, `${names[side]} by ${Math.abs(points)}`);
}
