import { boutMethod, signed } from "../../format.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, swing } from "../parts.js";
import { SIDES, UNOFFICIAL, counted, dotted } from "./parts.js";

export function lastBoutRound(bout, brands) {
  const row = bout.timeline.at(-1);
  if (!row) return;
  const card = row.cards.find(({ judge }) => judge === UNOFFICIAL);
  const hasSwing = row.credited && row.red_wpa !== null;
  const probabilities = [row.red_wp_before, row.red_wp_after];
  return box(
    "panel last-round",
    brands.colors(bout),
    heading(`Round ${row.round}`, card ? "Unofficial card" : boutMethod(bout) || bout.division),
    Object.keys(SIDES).map((corner) => athlete(bout, row, corner, card, hasSwing, brands)),
    hasSwing && swing([brands.short(bout.red), brands.short(bout.blue)], probabilities, Boolean(bout.result), row.leverage),
  );
}

function athlete(bout, row, corner, card, hasSwing, brands) {
  const wpa = corner === "red" ? row.red_wpa : -row.red_wpa;
  const work = workIn(row[`${corner}_stats`] ?? {}, row[`${corner}_deducted`], bout.sport);
  return box(
    `corner ${SIDES[corner]}`,
    card ? figure("score", card[`${corner}_points`]) : box("score blank"),
    brands.image(bout[corner]),
    box("who", fitted("name", bout[corner].name), work && fitted("label", work)),
    hasSwing && box(wpa > 0 ? "credit gain" : "credit", figure("big", signed(wpa)), box("label", "WPA")),
  );
}

function workIn({ strikes_landed: landed, knockdowns, takedowns }, deducted, sport) {
  return dotted(
    landed !== undefined && `${landed} ${sport === "boxing" ? "landed" : "sig. strikes"}`,
    knockdowns && counted(knockdowns, "knockdown"),
    takedowns && counted(takedowns, "takedown"),
    deducted && `${counted(deducted, "point")} deducted`,
  );
}
