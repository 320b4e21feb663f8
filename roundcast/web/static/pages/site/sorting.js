// A table that the reader sorts either way. The address has its column as `by`, and its `order`.

import { h } from "../dom.js";
import { inPortions, table } from "./layout.js";

const ARIA_SORT = { asc: "ascending", desc: "descending" };
const opposite = (order) => (order === "asc" ? "desc" : "asc");
const collator = new Intl.Collator("en", { numeric: true });

/**
 * A column sorts if it has `by`: by that field, by `value(row)`, or as `ranked(rows)` does. Its
 * `order` is the one with the best first, "desc" unless given.
 * `cell(row, index)` gets the row's place in that order, which reversing and filtering leave alone.
 * Ties keep the order of `rows`.
 *
 * The option `by` is the column to start with, and `isShown(row)` leaves rows out.
 */
export function sortedTable(label, columns, rows, page, { by, isShown = () => true }) {
  const sortable = columns.filter((column) => column?.by);
  const named = (name) => sortable.find((column) => column.by === name);
  const chosen = named(page.choices.by) ?? named(by);
  const best = chosen.order ?? "desc";
  const isReversed = page.choices.order === opposite(best);
  const order = isReversed ? opposite(best) : best;

  function sortBy(column) {
    const reverses = column === chosen && !isReversed;
    page.choose({ by: column.by !== by && column.by, order: reverses && opposite(best) });
  }
  const ofPlaced = (column) => ({
    ...column,
    class: column === chosen ? `${column.class} chosen` : column.class,
    cell: ({ row, index }) => column.cell(row, index),
    ...(column.by && {
      title: h("button", { onclick: () => sortBy(column) }, column.title),
      sort: column === chosen ? ARIA_SORT[order] : null,
    }),
  });
  const shown = placed(rows, chosen, isReversed).filter(({ row }) => isShown(row));
  const tableOf = (some) => h("div.sorted", table(label, columns.filter(Boolean).map(ofPlaced), some));
  return inPortions(shown, page, tableOf);
}

/** Each `{ row, index }` in order. Those with no value come last, whichever way. */
function placed(rows, { by, value = (row) => row[by], order, ranked }, isReversed) {
  const sign = order === "asc" ? 1 : -1;
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const valued = rows.filter((row) => value(row) != null);
  const known = ranked?.(valued) ?? valued.sort((a, b) => sign * compare(value(a), value(b)));
  const all = [...known, ...rows.filter((row) => value(row) == null)].map((row, index) => ({ row, index }));
  return isReversed ? [...all.slice(0, known.length).reverse(), ...all.slice(known.length)] : all;
}
