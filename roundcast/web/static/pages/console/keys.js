// Scoring from the keyboard, and the guard against a double tap.

import { h } from "../dom.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

const GUIDE = [
  [["H", "A"], "Home or away wins by one"],
  [["1", "2", "3", "4"], "Then by this margin"],
  [["E"], "Even round"],
  [["D"], "Disqualification, on or off"],
  [["F"], "Type the fighters"],
  [["Enter"], "Save"],
  [["U"], "Undo"],
  [["[", "]"], "Earlier or later round"],
  [["V"], "Void the chosen round"],
  [["Esc"], "Leave a field, or start the next round afresh"],
  [["P"], "Hold results"],
  [["N", "R"], "Release the next, or all"],
];

const DESK_KEYS = new Map([
  ["u", (desk) => desk.undo()],
  ["v", (desk) => desk.voidRound()],
  ["p", (desk) => desk.hold()],
  ["n", (desk) => desk.releaseNext()],
  ["r", (desk) => desk.releaseAll()],
  ["[", (desk) => step(desk, -1)],
  ["]", (desk) => step(desk, 1)],
  ["f", () => document.querySelector(".corner input")?.select()],
  ["escape", (desk) => desk.choose(null)],
]);

const byMargin = (size) => (draft) =>
  draft.winner && draft.setMargin(Math.sign(draft.margin) * size);
const DRAFT_KEYS = new Map([
  ["h", (draft) => draft.setMargin(draft.isCorrection ? Math.abs(draft.margin) || 1 : 1)],
  ["a", (draft) => draft.setMargin(draft.isCorrection ? -Math.abs(draft.margin) || -1 : -1)],
  ["e", (draft) => draft.setMargin(0)],
  ["d", (draft) => draft.setDisqualification(!draft.isDisqualification)],
  ...[1, 2, 3, 4].map((size) => [String(size), byMargin(size)]),
]);

export function keyGuide(guide = GUIDE) {
  const line = ([keys, effect]) =>
    h(
      "div",
      h(
        "dt",
        keys.map((key) => h("kbd", key)),
      ),
      h("dd", effect),
    );
  return h("details.panel.keys", h("summary", "Keyboard"), h("dl", guide.map(line)));
}

/** The key that was pressed, in lower case, or null when it is not meant for the desk. */
export function deskKey(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const isElsewhere = document.querySelector("dialog") || !document.querySelector(".desk");
  if (isShortcut || isElsewhere) return null;
  // Choosing a suggestion sends a keydown without a key.
  const key = event.key?.toLowerCase();
  if (event.target.matches("input:not([type=radio], [type=checkbox]), select")) {
    if (key === "escape") event.target.blur();
    return null;
  }
  if (event.repeat) {
    // Held down on Undo, Enter would take back one round after another.
    if (key === "enter") event.preventDefault();
    return null;
  }
  return key;
}

export function onKey(event, desk) {
  const key = deskKey(event);
  if (!key) return;
  const { draft } = desk;
  if (DESK_KEYS.has(key)) {
    DESK_KEYS.get(key)(desk);
  } else if (DRAFT_KEYS.has(key) && draft && !draft.isAward) {
    DRAFT_KEYS.get(key)(draft);
    desk.onChange();
    // Enter must now save, and not press whichever button had the focus.
    (document.querySelector("[name=result]:checked") ?? document.querySelector("main")).focus({
      preventScroll: true,
    });
  } else if (key === "enter" && !event.target.matches("button, a, summary")) {
    document.querySelector(".entry")?.requestSubmit();
  } else {
    return;
  }
  event.preventDefault();
}

function step(desk, direction) {
  const { numbers } = desk.card;
  const place = desk.draft ? numbers.indexOf(desk.draft.round) : -1;
  const number = numbers[(place < 0 ? numbers.length : place) + direction];
  if (number) desk.choose(number);
}

/** A button's first tap changes the screen, and the second would land on whatever took its place. */
export function ignoreDoubleTaps() {
  let last = null;
  function onClick(event) {
    if (event.detail === 0) return; // From the keyboard.
    const isSecond =
      last &&
      (event.detail > 1 || event.timeStamp - last.timeStamp < DOUBLE_TAP_MS) &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PIXELS;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button, a")) {
      last = event;
    }
  }
  addEventListener("click", onClick, { capture: true });
}
