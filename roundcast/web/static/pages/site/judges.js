// The judges' cards that may be shown, and why the others are not.

import { h } from "../dom.js";
import { counted } from "../parts.js";
import { column, panel, table } from "./layout.js";

const SCORING = {
  closed:
    "Scoring is closed: the judges’ cards stay secret until the result is announced, " +
    "and the win probability does not use them.",
  open:
    "Scoring is open: a round’s cards show once every judge has sent theirs. " +
    "Those of the last round wait for the announcement.",
};

export const isOfficial = ({ judge }) => judge > 0;

export function judgesPanel(bout) {
  const totals = [...bout.totals].sort((a, b) => isOfficial(b) - isOfficial(a));
  if (bout.result && !totals.length) return null;
  const key = [
    "Red’s points come first.",
    !totals.every(isOfficial) && "The unofficial card is the broadcast’s own, and decides nothing.",
  ];
  return panel(
    "Judges’ cards",
    null,
    !bout.result && h("p.muted", SCORING[bout.scoring]),
    totals.length > 0 && [
      cardsTable(bout, totals),
      h("p.muted.small", key.filter(Boolean).join(" ")),
    ],
  );
}

function cardsTable({ timeline }, totals) {
  const scored = timeline.filter((row) => row.cards.length);
  const cardOf = (row, { judge }) => row.cards.find((card) => card.judge === judge);
  const roundLine = (row) => ({
    title: row.round,
    cell(total) {
      const card = cardOf(row, total);
      return card ? points("span.points", card.red_points, card.blue_points) : "–";
    },
  });
  // A deduction comes off a total only once that judge has reached its round.
  const lost = (total, corner) =>
    scored.reduce(
      (sum, row) => sum + (cardOf(row, total)?.[`${corner}_points`] ?? 0),
      -total[corner],
    );
  const deductedLine = totals.some((total) => lost(total, "red") || lost(total, "blue")) && {
    title: "Deducted",
    cell: (total) => `${lost(total, "red")}–${lost(total, "blue")}`,
  };
  const totalLine = {
    title: "Total",
    cell: (total) => [
      points("span.result", total.red, total.blue),
      total.rounds < scored.length && h("small", counted(total.rounds, "round")),
    ],
  };
  const columns = [
    column("Round", "rank", (line) => line.title),
    ...totals.map((total) =>
      column(isOfficial(total) ? `Judge ${total.judge}` : "Unofficial", "middle", (line) =>
        line.cell(total),
      ),
    ),
  ];
  const lines = [...scored.map(roundLine), deductedLine, totalLine].filter(Boolean);
  return h("div.scorecards", table("Judges’ cards", columns, lines));
}

function points(selector, red, blue) {
  return h(selector, { class: red !== blue && (red > blue ? "red" : "blue") }, `${red}–${blue}`);
}
