import { boutMethod, clock } from "../../format.js";
import { SIDES, announcedTotals, billing, scheduledBout, winnerOf } from "../bouts/parts.js";
import { box, fitted } from "../nodes.js";

export function design(source, _options, brands) {
  const bout = scheduledBout(source);
  if (!bout?.result && bout?.status !== "cancelled") return;
  const how = box("how", fitted("method", boutMethod(bout)), bout.detail && fitted("label", bout.detail));
  return box(
    "panel result",
    brands.colors(bout),
    box("story", who(bout, brands), how, when(bout)),
    announcedTotals(bout) || box("foot", fitted("label", billing(bout))),
  );
}

function who(bout, brands) {
  const winner = winnerOf(bout);
  const named = (corner) => box(`athlete ${SIDES[corner]}`, brands.image(bout[corner]), fitted("name", bout[corner].name));
  if (!winner) return box("pair", Object.keys(SIDES).map(named));
  const loser = winner === bout.red ? bout.blue : bout.red;
  return box(
    `athlete ${SIDES[bout.result]}`,
    brands.image(winner),
    box("who", fitted("name winner", winner.name), box("beaten", box("tag", "Winner"), fitted("label", `Defeats ${loser.name}`))),
  );
}

function when({ result, method, technical, round, time_seconds: seconds }) {
  if (!result || !round) return;
  const fact = (label, value) => box("fact", box("big", value), box("label", label));
  if (method === "decision" && !technical) return fact(round === 1 ? "Round" : "Rounds", round);
  return [fact("Round", round), seconds !== null && fact("Time", clock(seconds))];
}
