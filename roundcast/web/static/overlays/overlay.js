// One design on a transparent stage. The page, CasparCG and OGraf all drive this class.

import { render } from "../pages/dom.js";
import { box, fitText } from "./nodes.js";
import { checkNames, readOptions, readableOptions } from "./options.js";
import { Source } from "./source.js";

// Designs are drawn in pixels of this frame, and scaled to the real one.
const FRAME = { width: 1920, height: 1080 };
const SAFE_SHARE = 0.9;
const SOURCE_OPTIONS = ["season", "match", "card", "bout", "delay"];
const FADE_MS = 300;

export class Overlay {
  #design;
  #setup;
  #given = {};
  #options;
  #source;
  #isBlanked = false;
  #stage = document.createElement("div");
  #resizing = new ResizeObserver(() => this.#layOut());

  /** `design(source, options)` returns a box, or nothing while there is nothing to show. */
  constructor(host, design, setup) {
    this.#design = design;
    this.#setup = setup;
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    root.replaceChildren(styleOf(setup.styles), this.#stage);
    this.#stage.className = "stage";
    this.#stage.style.opacity = 0;
    this.#resizing.observe(this.#stage);
  }

  /** Change some options. After an OptionError nothing shows until an option is given rightly. */
  configure(changes, animate = true) {
    changes ??= {};
    const readable = readableOptions(changes, this.#setup);
    // Even from a refused update: the next may mend only the colour, and must not lose the delay.
    this.#given = { ...this.#given, ...readable };
    let options;
    try {
      checkNames(changes, this.#setup);
      options = readOptions({ ...this.#given, ...changes }, this.#setup);
    } catch (error) {
      this.blank();
      throw error;
    }
    if (this.#isBlanked && !Object.keys(readable).length) return;
    this.#isBlanked = false;
    if (!this.#source || SOURCE_OPTIONS.some((name) => options[name] !== this.#options[name])) {
      this.#source?.close();
      this.#source = new Source(this.#setup.server, options, () => this.#draw(true));
    }
    this.#options = options;
    this.#dress();
    this.#draw(animate);
  }

  /** Show nothing, even when played: what was asked for may have been a delay. */
  blank() {
    this.#isBlanked = true;
    this.#source?.close();
    this.#source = undefined;
    render(this.#stage, box("graphic"));
  }

  async setVisible(visible, animate = true) {
    const from = getComputedStyle(this.#stage).opacity || 0;
    this.#stage.style.opacity = Number(visible);
    const fade = this.#stage.animate({ opacity: [from, Number(visible)] }, animate ? FADE_MS : 0);
    await fade.finished;
  }

  dispose() {
    this.#source?.close();
    this.#resizing.disconnect();
    this.#stage.remove();
  }

  #dress() {
    const { theme, position = "center", home_color: home, away_color: away, accent } = this.#options;
    this.#stage.className = `stage ${theme} ${position.replace(/(\w+)-?/g, "at-$1 ")}`;
    for (const [name, color] of Object.entries({ home, away, accent })) {
      this.#stage.style.setProperty(`--${name}`, color);
      this.#stage.style.setProperty(`--on-${name}`, inkOn(color));
    }
  }

  #draw(animate) {
    const drawing = this.#source.track(() => this.#design(this.#source, this.#options));
    const stale = drawing && this.#source.stale;
    const graphic = box(stale ? "graphic stale" : "graphic", drawing, stale && box("stale-mark", "Updates paused"));
    this.#stage.classList.toggle("still", !animate);
    render(this.#stage, graphic);
    this.#layOut();
  }

  #layOut() {
    const graphic = this.#stage.firstChild;
    const { clientWidth: width, clientHeight: height } = this.#stage;
    if (!this.#source || !graphic?.offsetWidth) return;
    const wanted = Math.min(width / FRAME.width, height / FRAME.height) * this.#options.scale;
    const largest = SAFE_SHARE * Math.min(width / graphic.offsetWidth, height / graphic.offsetHeight);
    this.#stage.style.setProperty("--scale", Math.min(wanted, largest));
    fitText(graphic);
  }
}

function styleOf(css) {
  return Object.assign(document.createElement("style"), { textContent: css });
}

/** Black or white, whichever reads better on this colour. */
function inkOn(color) {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 150 ? "#0a0e17" : "#fff";
}
