// The panel that tells a scorer what the audience sees, of a match or a bout.

import { h } from "../dom.js";
import { badge } from "../parts.js";

export function onAirPanel({ status, progress, link }, ...content) {
  return h(
    "section.panel.on-air",
    { "aria-label": "On air" },
    h(
      "div.row.apart.small",
      h(
        "span.row",
        h("span.eyebrow", "On air"),
        badge(status),
        progress !== undefined && h("span.muted", progress),
      ),
      link,
    ),
    ...content,
  );
}
