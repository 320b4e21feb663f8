// One graphic, or the programme, on a transparent stage. The page, CasparCG and OGraf all drive this class.

import { Layer, OUT_MS, styleOf } from "./layer.js";
import { OptionError, checkNames, isDelayUnread, readOptions, readableOptions } from "./options.js";
import { drawProgram } from "./program.js";
import { Studio } from "./studio.js";

const SOURCE_OPTIONS = ["channel", "season", "match", "card", "bout", "delay"];
const FADE_MS = 300;

export class Overlay {
  #setup;
  #given = {};
  #options;
  #studio;
  #layers = new Map();
  #isBlanked = false;
  #awaitsDelay = false;
  #stage = document.createElement("div");
  #resizing = new ResizeObserver(() => this.#layers.forEach((layer) => layer.layOut()));

  /**
   * Each of `setup.graphics` has a `design`, which returns a box, or nothing while there is nothing
   * to show. `setup.onProblem` is told after each drawing what keeps a lone graphic empty, if anything.
   */
  constructor(host, setup) {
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
    if (String(readable.delay ?? "").trim()) this.#awaitsDelay = false;
    let options;
    try {
      checkNames(changes, this.#setup);
      options = readOptions({ ...this.#given, ...changes }, this.#setup);
      if (this.#awaitsDelay) throw new OptionError("the last delay could not be read: give delay again");
    } catch (error) {
      this.blank({ untilDelay: isDelayUnread(changes, this.#setup) });
      throw error;
    }
    if (this.#isBlanked && !Object.keys(readable).length) return;
    this.#isBlanked = false;
    if (!this.#studio || SOURCE_OPTIONS.some((name) => options[name] !== this.#options[name])) {
      this.#clear();
      this.#studio = new Studio(this.#setup, options.delay, () => this.#draw(true));
    }
    this.#options = options;
    this.#draw(animate);
  }

  /** Show nothing, even when played. If what was asked for may have been a delay, only a delay ends that. */
  blank({ untilDelay }) {
    this.#isBlanked = true;
    this.#awaitsDelay ||= untilDelay;
    this.#clear();
  }

  async setVisible(visible, animate = true) {
    const from = getComputedStyle(this.#stage).opacity || 0;
    this.#stage.style.opacity = Number(visible);
    const fade = this.#stage.animate({ opacity: [from, Number(visible)] }, animate ? FADE_MS : 0);
    await fade.finished;
  }

  dispose() {
    this.#clear();
    this.#resizing.disconnect();
    this.#stage.remove();
  }

  #clear() {
    this.#studio?.close();
    this.#studio = undefined;
    this.#layers.clear();
    this.#stage.replaceChildren();
  }

  #draw(animate) {
    const [studio, options, { name }] = [this.#studio, this.#options, this.#setup];
    const draw = () =>
      name === "program" ? drawProgram(studio, options, this.#setup) : [{ key: name, name, options, ...studio.draw(name, options) }];
    const drawn = studio.track(draw);
    this.#setup.onProblem?.(name === "program" ? undefined : drawn[0].problem);
    const graphics = drawn.filter(({ drawing }) => drawing);
    for (const key of this.#layers.keys()) if (!graphics.some((graphic) => graphic.key === key)) this.#putOut(key, animate);
    for (const graphic of graphics) this.#show(graphic, animate);
  }

  #putOut(key, animate) {
    const layer = this.#layers.get(key);
    this.#layers.delete(key);
    if (animate) layer.leave();
    else layer.remove();
  }

  #show(graphic, animate) {
    const { key, name } = graphic;
    const isNew = !this.#layers.has(key);
    if (isNew) this.#layers.set(key, new Layer(this.#stage, name, this.#setup.styles + this.#setup.graphics[name].styles));
    this.#layers.get(key).show(graphic, animate);
    // It may be taking the place of one that is still on its way out.
    const isAnyLeaving = this.#stage.children.length > this.#layers.size;
    if (isNew && animate) this.#layers.get(key).enter(isAnyLeaving ? OUT_MS : 0);
  }
}
