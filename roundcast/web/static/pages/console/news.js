// The latest change, whether the server has it, and the way to take it back.

import { h } from "../dom.js";
import { counted } from "../parts.js";

/** `settled` is the badge of a change that is no longer on its way. */
export function news(desk, settled = h("span.badge.official", "Saved")) {
  const { news: latest, lastChange } = desk;
  const unsent = desk.outbox.changes.filter((events) => events.some((one) => desk.owns(one)));
  const delivery = unsent.length
    ? h("span.badge.notable", `${counted(unsent.length, "change")} not sent yet`)
    : latest && !latest.tone && settled;
  const undo = {
    disabled: !lastChange,
    title: lastChange && `Undo: ${lastChange}`,
    "aria-keyshortcuts": "U",
    onclick: () => desk.undo(),
  };
  return h(
    "div.news",
    { class: latest?.tone },
    h(
      "p",
      { role: "status" },
      delivery,
      " ",
      latest?.text ?? h("span.muted", "Nothing changed yet."),
    ),
    h("button", undo, "Undo"),
  );
}
