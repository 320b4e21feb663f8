// The console's views. In an outage each is as it was last seen, so that a scorer can move about.

import { viewPath } from "../../live.js";
import { Views } from "../frame.js";

export class LastKnownViews extends Views {
  #known = new Map();

  get isCutOff() {
    return this.state === "offline" || this.state === "down";
  }

  read(...parts) {
    const [path, view] = [viewPath(...parts), super.read(...parts)];
    if (view !== undefined) this.#known.set(path, view);
    return this.isCutOff ? this.#known.get(path) : view;
  }
}
