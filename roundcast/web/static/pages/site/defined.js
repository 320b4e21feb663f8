// The columns of roundcast/columns/, as pages show them.

import { errorOf, rankedBy, textOf, valueOf } from "../../columns.js";
import { h } from "../dom.js";

const TONES = { "+": "good", "▲": "good", "−": "bad", "▼": "bad" };

/** A row's figure, with how unsure it is. A gain or a loss has a colour as well as its sign. */
export function figureOf(definition, row) {
  const [text, error] = [textOf(definition, row), errorOf(definition, row)];
  return [h("span", { class: TONES[text[0]] }, text), error && h("small", error)];
}

/** A column for `table` and `sortedTable`. `isShort` abbreviates its title. */
export function definedColumn(definition, { isShort = false } = {}) {
  const { name, heading, short, meaning, better } = definition;
  return {
    title: isShort && short !== heading ? h("abbr", { "aria-label": heading }, short) : heading,
    about: `${heading}. ${meaning}`,
    class: "number",
    cell: (row) => figureOf(definition, row),
    by: name,
    order: better === "lower" ? "asc" : "desc",
    value: (row) => valueOf(definition, row),
    ranked: (rows) => rankedBy(definition, rows),
  };
}
