// The control page's branding panel, for the two sides of the match or bout on a desk.

import { Lookups } from "../../overlays/lookups.js";
import { Branding } from "../control/branding.js";
import { Presses } from "../control/presses.js";
import { h } from "../dom.js";
import { describedOverlays } from "../option-fields.js";
import { button } from "./controls.js";

export class BrandsScreen {
  isOpen = false;
  #desk;
  #panel;
  #presses;
  #lookups;

  constructor(desk) {
    this.#desk = desk;
    this.#panel = new Branding(desk.onChange);
    // A brand belongs to no channel.
    this.#presses = Object.assign(new Presses(null, desk.onChange), { server: desk.server });
    this.#lookups = new Lookups(location.origin, desk.onChange);
  }

  get opener() {
    return button("Branding", () => this.#show(true), { disabled: !this.#desk.onAir });
  }

  describe(views) {
    const { onAir: contest, onChange } = this.#desk;
    const [presses, lookups, isLocked] = [this.#presses, this.#lookups, views.isCutOff];
    const described = describedOverlays(onChange);
    const trouble = isLocked
      ? "A brand cannot be saved until the server is back."
      : presses.failure;
    return h(
      "div.stack.branding",
      h(
        "div.row.apart",
        h("h1", "Names and colours"),
        button("Back", () => this.#show(false)),
      ),
      trouble && h("p.note", trouble),
      described && this.#panel.describe({ contest, views, lookups, described, presses, isLocked }),
    );
  }

  #show(isOpen) {
    this.isOpen = isOpen;
    if (isOpen) this.#lookups.refresh();
    this.#desk.onChange();
    scrollTo(0, 0);
  }
}
