// An overlay as an EBU OGraf graphic of one step. Its data are the overlay's options.

import { OptionError } from "../options.js";
import { Overlay } from "../overlay.js";

const OK = { statusCode: 200 };

export function start(setup) {
  return class extends HTMLElement {
    #overlay;
    #step;

    async load({ data, renderType = "realtime" } = {}) {
      if (renderType !== "realtime") return { statusCode: 400, statusMessage: "This graphic is live only" };
      await this.dispose();
      this.#overlay = new Overlay(this, setup);
      return this.updateAction({ data, skipAnimation: true });
    }

    async dispose() {
      this.#overlay?.dispose();
      this.#overlay = this.#step = undefined;
      return OK;
    }

    async playAction({ goto, delta = 1, skipAnimation } = {}) {
      const target = goto ?? (this.#step ?? -1) + delta;
      const currentStep = (this.#step = target === 0 ? 0 : undefined);
      await this.#overlay.setVisible(target === 0, !skipAnimation);
      return { ...OK, currentStep };
    }

    async stopAction({ skipAnimation } = {}) {
      this.#step = undefined;
      await this.#overlay.setVisible(false, !skipAnimation);
      return OK;
    }

    async updateAction({ data, skipAnimation } = {}) {
      try {
        this.#overlay.configure(data, !skipAnimation);
        return OK;
      } catch (error) {
        if (!(error instanceof OptionError)) throw error;
        return { statusCode: 400, statusMessage: error.message };
      }
    }

    async customAction({ id } = {}) {
      return { statusCode: 400, statusMessage: `This graphic has no action "${id}"` };
    }
  };
}
