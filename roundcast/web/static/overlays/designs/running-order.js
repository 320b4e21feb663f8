import { boutResult, isBout } from "../../format.js";
import { SIDES, billing } from "../bouts/parts.js";
import { box, fitted } from "../nodes.js";
import { heading } from "../parts.js";

const MOST_ROWS = 15;
const DAY = { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" };

export function design(source, options, brands) {
  const card = options.card ? source.view("cards", options.card) : tonight(source);
  const bouts = card?.bouts.filter((bout) => bout.red) ?? [];
  if (!bouts.length) return;
  // A longer card moves up as the night goes on, keeping the last result in sight.
  const current = bouts.findIndex((bout) => bout.path === card.current);
  const first = Math.max(0, Math.min(current - 1, bouts.length - MOST_ROWS));
  const rows = bouts.map((bout, index) => row(bout, index, brands)).slice(first, first + MOST_ROWS);
  return box(
    "panel running-order",
    { rows: rows.length },
    heading("Running order", new Date(card.date).toLocaleDateString("en-GB", DAY)),
    rows,
  );
}

/** A card that is over does not outstay the match that followed it. */
function tonight(source) {
  const [card, contest] = [source.live("card"), source.live("contest")];
  return card?.status !== "final" || isBout(contest) ? card : undefined;
}

function row(bout, index, brands) {
  const athlete = (corner) => {
    const standing = bout.result === corner ? "won" : bout.result in SIDES ? "lost" : "";
    const badge = standing === "won" && box("win", "W");
    return box(`athlete ${SIDES[corner]} ${standing}`, fitted("name", bout[corner].name), badge, brands.image(bout[corner]));
  };
  const pairing = [athlete("red"), box("versus", "v"), athlete("blue")];
  return box(`bout ${bout.status}`, brands.colors(bout), box("place", index + 1), pairing, fitted("label", note(bout)));
}

function note(bout) {
  if (bout.status === "live") return `Live · Round ${bout.round} of ${bout.rounds}`;
  if (bout.status === "awaiting_decision") return "Awaiting decision";
  return boutResult(bout) || billing(bout);
}
