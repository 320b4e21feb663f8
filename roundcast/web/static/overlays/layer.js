// One graphic, in a shadow tree of its own so that the designs' style sheets never meet.

import { render } from "../pages/dom.js";
import { accentColors } from "./colors.js";
import { box, fitText } from "./nodes.js";

// Designs are drawn in pixels of this frame, and scaled to the real one.
const FRAME = { width: 1920, height: 1080 };
const SAFE_SHARE = 0.9;
const IN_MS = 400;
export const OUT_MS = 200;
// A wipe, as a slide could cross a neighbour. It leaves room for the shadow.
const HIDDEN = { opacity: 0, clipPath: "inset(-40px 50%)" };
const SHOWN = { opacity: 1, clipPath: "inset(-40px -40px)" };

export class Layer {
  #host = document.createElement("div");
  #root = this.#host.attachShadow({ mode: "open" });
  #scale;
  #shown;

  constructor(stage, name, styles) {
    this.#host.dataset.graphic = name;
    this.#root.append(styleOf(styles), document.createElement("div"));
    stage.append(this.#host);
  }

  get #graphic() {
    return this.#root.querySelector(".graphic");
  }

  show({ drawing, isStale, isSimulated, options }, animate) {
    const { theme, position, accent, scale } = options;
    const graphic = box(
      isStale ? "graphic stale" : "graphic",
      drawing,
      isStale && box("stale-mark", "Updates paused"),
      isSimulated && box("simulated-mark", "Simulated"),
    );
    const classes = `frame ${theme} ${position.replace(/(\w+)-?/g, "at-$1 ")}`;
    const colors = accentColors(accent, theme);
    // The clock redraws every graphic each second, and fitting text is slow.
    const shown = JSON.stringify([classes, colors, graphic, scale]);
    if (shown === this.#shown) return;
    [this.#shown, this.#scale] = [shown, scale];
    render(this.#root.lastChild, box(animate ? classes : `${classes} still`, colors, graphic));
    this.layOut();
  }

  layOut() {
    const graphic = this.#graphic;
    const { clientWidth: width, clientHeight: height } = this.#host;
    if (!graphic.offsetWidth) return;
    const wanted = Math.min(width / FRAME.width, height / FRAME.height) * this.#scale;
    const largest = SAFE_SHARE * Math.min(width / graphic.offsetWidth, height / graphic.offsetHeight);
    this.#host.style.setProperty("--scale", Math.min(wanted, largest));
    fitText(graphic);
  }

  enter(afterMs) {
    this.#graphic.animate([HIDDEN, SHOWN], { duration: IN_MS, delay: afterMs, easing: "ease-out", fill: "backwards" });
  }

  /** From wherever it has got to, as it may still be coming in. */
  leave() {
    const { opacity } = getComputedStyle(this.#graphic);
    const fade = this.#graphic.animate({ opacity: [opacity, 0] }, { duration: OUT_MS, fill: "forwards" });
    fade.onfinish = () => this.#host.remove();
  }

  remove() {
    this.#host.remove();
  }
}

export function styleOf(css) {
  return Object.assign(document.createElement("style"), { textContent: css });
}
