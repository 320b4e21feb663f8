// A reader's own weights for a ranking's components. The address has each one that they moved.

import { fixed } from "../../format.js";
import { h } from "../dom.js";
import { dotted } from "../parts.js";
import { RANKING_LENGTH, described } from "./sports.js";

const HEAVIEST = 100;
const ROOM_FOR_SLIDERS = "(min-width: 721px)";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** By component: `own`, the reader's, and `usual`, the ranking's as percentages. */
export function weightsOf(ranking, choices) {
  const total = sum(Object.values(ranking.weights));
  const weights = Object.entries(ranking.weights).map(([name, weight]) => {
    const usual = (HEAVIEST * weight) / total;
    const typed = Number.parseFloat(choices[name]);
    return { name, usual, own: Number.isNaN(typed) ? usual : Math.min(Math.max(typed, 0), HEAVIEST) };
  });
  const isBlank = weights.every(({ own }) => own === 0);
  return { all: weights, isBlank, areOwn: !isBlank && weights.some(({ own, usual }) => own !== usual) };
}

/** The rows, scored and ranked again. Each one's `previous_rank` is its published rank. */
export function reweighed(sport, rows, weights) {
  const { score } = sport.lists.ranking;
  return rows
    .map((row) => ({ ...row, [score]: weightedMean(sport.componentsOfRow(row), weights.all), previous_rank: row.rank }))
    .sort((a, b) => (b[score] ?? -1) - (a[score] ?? -1))
    .map((row, index) => ({ ...row, rank: index + 1 }));
}

/** As in the published score, a missing component's weight goes to the rest. */
function weightedMean(scores, weights) {
  const known = weights.filter(({ name }) => scores[name] !== null);
  const total = sum(known.map(({ own }) => own));
  return total ? sum(known.map(({ name, own }) => scores[name] * (own / total))) : null;
}

/** `rows` are the list as it is now ordered. */
export function weightsPanel(sport, weights, rows, { choose, scratch }) {
  const total = sum(weights.all.map(({ own }) => own));
  const slider = ({ name, own, usual }) => {
    const { title, about } = described(sport, name);
    const share = `${fixed(total && (100 * own) / total, 0)}%`;
    // A list that is sorted by another column would not move.
    const oninput = ({ target }) =>
      choose({ [name]: target.valueAsNumber !== usual && target.value, by: null, order: null });
    const range = { type: "range", min: 0, max: HEAVIEST, "aria-label": title, "aria-valuetext": share };
    return h("label", { title: about }, h("span", title), h("input", { ...range, value: own, oninput }), h("b", share));
  };
  const reset = () => choose(Object.fromEntries(weights.all.map(({ name }) => [name, null])));
  scratch.showsWeights ??= weights.areOwn || weights.isBlank || matchMedia(ROOM_FOR_SLIDERS).matches;
  return h(
    "details.panel.weights",
    { open: scratch.showsWeights },
    h("summary", h("b", "Weigh it yourself."), " ", h("span.muted", "This is a model, not a verdict.")),
    h("div.sliders", weights.all.map(slider)),
    h(
      "div.row.apart",
      h(
        "div.small",
        h("p", { role: "status" }, weights.isBlank ? "Every weight is 0, so this is the published order." : leaders(rows)),
        rows.length === RANKING_LENGTH && h("p.muted", `Your weights only reorder the top ${RANKING_LENGTH}.`),
      ),
      h("button", { onclick: reset }, "Reset the weights"),
    ),
  );
}

// On a phone the list itself is below the screen's edge.
function leaders(rows) {
  return dotted(...rows.slice(0, 3).map(({ rank, name }) => `${rank}.\u00a0${name}`));
}
