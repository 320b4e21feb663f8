// What a page says when its address names something that does not exist.

import { h } from "../dom.js";

const MOST_OFFERED = 24;

/** `name` without what people type differently: case, accents, spaces and punctuation. */
const bare = (name) => name.normalize("NFKD").replace(/[^\p{L}\p{N}+]/gu, "").toLowerCase();

/** The one of `keys` that was meant, as `light-heavyweight` is by "Light Heavyweight". */
export function meant(typed, keys) {
  if (keys.includes(typed)) return typed;
  const alike = keys.filter((key) => bare(key) && bare(key) === bare(typed));
  return alike.length === 1 ? alike[0] : undefined;
}

/** A whole page. `others` are the `[href, name]` of those that do exist, or of the way on. */
export function noSuch(kind, advice, others) {
  const title = `No such ${kind}`;
  const offered = others.length ? others.slice(0, MOST_OFFERED) : [["#/", "See what is live"]];
  const body = h(
    "section.panel.empty",
    h("h1", title),
    h("p", advice),
    h("div.row", offered.map(([href, name]) => h("a.button", { href }, name))),
  );
  return { title, body };
}
