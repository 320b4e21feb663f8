// What applies to the whole match: the hold, awards, and its ending.

import { h } from "../dom.js";
import { counted } from "../parts.js";
import { bringIntoView, button } from "./controls.js";
import { askAbandon, askCancel, askOfficial } from "./questions.js";
import { subject } from "./wording.js";

export function hold(desk) {
  const { card } = desk;
  if (card.heldAfter === null) {
    return h(
      "section.panel.hold",
      h(
        "p.muted",
        "Results go on air as you save them.",
        card.awards.length > 0 && " A hold hides awards too.",
      ),
      button("Hold results", () => desk.hold(), {
        disabled: card.ruling !== "open",
        shortcut: "P",
      }),
    );
  }
  if (desk.isHoldPending) {
    return h(
      "section.panel.hold.pending",
      h("p", h("b", "Hold pending. "), "It is not in force yet, so results may still go on air."),
      button("Cancel the hold", () => desk.releaseAll()),
    );
  }
  const [next] = card.held;
  const score = `${card.total("home")}–${card.total("away")}`;
  return h(
    "section.panel.hold.holding",
    h(
      "p",
      h("b", next ? `${counted(card.held.length, "result")} held. ` : "Holding. "),
      next ? `That makes it ${score}.` : "What you save next stays off the air.",
      card.ruling !== "open" && " The ruling is held too.",
    ),
    next &&
      button(`Release ${subject(next)}`, () => desk.releaseNext(), {
        class: "primary",
        shortcut: "N",
      }),
    button(next ? "Release all" : "End the hold", () => desk.releaseAll(), { shortcut: "R" }),
  );
}

/** The button that ends the match, or opens it again. */
export function ruling(desk, card, tone) {
  if (card.ruling !== "open") return button("Reopen", () => desk.rule("open"));
  async function makeOfficial() {
    const answer = await askOfficial(card);
    if (answer) desk.rule("official", answer.get("winner"));
  }
  return button("Make official", makeOfficial, { class: tone });
}

export function matchActions(desk, onEdit) {
  const { card } = desk;
  const end = (status, ask) => async () => (await ask()) && desk.rule(status);
  const isOpen = card.ruling === "open";
  function addAward() {
    desk.chooseAward();
    bringIntoView(".entry");
  }
  return h(
    "section.panel",
    h("h2", "Match"),
    h(
      "div.buttons",
      desk.draft && ruling(desk, card),
      button("Add award", addAward),
      button("Edit details", onEdit),
      isOpen && button("Abandon", end("abandoned", askAbandon)),
      isOpen && button("Cancel match", end("cancelled", askCancel)),
    ),
  );
}
