// The guard against a double tap.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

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
