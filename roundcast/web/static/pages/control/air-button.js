// A button that changes what is on air. Only a tap, a click, or Tab and then Enter can press it.

import { h } from "../dom.js";

/** `press(name)` sends it. `name` says what it does, to a screen reader and in a failure's message. */
export function airButton({ presses, isLocked }, label, { name = label, kind, disabled, press }) {
  const props = {
    class: kind,
    "aria-label": name,
    "aria-busy": presses.isWaiting(name),
    disabled: isLocked || Boolean(disabled),
    // It never keeps the focus, where a later key would press it again.
    onmousedown: (event) => event.preventDefault(),
    onclick() {
      document.activeElement.blur();
      press(name);
    },
    onkeydown: ignoreStrayKey,
    onkeyup: ignoreStrayKey,
  };
  return h("button", props, label);
}

/** The same, for one of the channel's routes. */
export function routeButton(show, label, { route, options, ...look }) {
  return airButton(show, label, { ...look, press: (name) => show.presses.send(name, route, options) });
}

// The space in a name that is typed after a Tab, or an Enter that is still held down.
function ignoreStrayKey(event) {
  if (event.key === " " || (event.key === "Enter" && event.repeat)) event.preventDefault();
}
