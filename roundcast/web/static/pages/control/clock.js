// The round clock: its face, its buttons, and the fields that set it.

import { roundClock } from "../../overlays/round-clock.js";
import { Source } from "../../overlays/source.js";
import { h } from "../dom.js";
import { partsOf } from "../frame.js";
import { capitalised, dotted, field } from "../parts.js";
import { airButton, routeButton } from "./air-button.js";

const FIELDS = { seconds: "Time left", round_seconds: "Round", rest_seconds: "Rest" };

export class ClockPanel {
  #typed = {};
  #memories = {};
  #tick;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  describe(show) {
    const time = this.#time(show);
    const button = (label, name, route, more) => routeButton(show, label, { name, route: `clock/${route}`, ...more });
    const isIn = (phase) => time?.isRunning && time.phase === phase;
    // A paused rest goes on. In a running one, the bell has gone early.
    const start = { options: isIn("rest") ? { phase: "round" } : {}, kind: "primary", disabled: isIn("round") };
    return h(
      "section.panel.clock",
      { "aria-label": "Round clock" },
      h(
        "div.face",
        h("h2.eyebrow", time ? dotted(capitalised(time.phase), time.isRunning ? "Running" : "Stopped") : "Clock"),
        h("span", { role: "timer", class: time?.isRunning && "running" }, time?.text ?? "–:––"),
      ),
      h(
        "div.pair",
        button("Start", "Start the clock", "start", start),
        button("Stop", "Stop the clock", "stop", { disabled: time ? !time.isRunning : !show.air.clock }),
        button("Rest", "Start the rest", "start", { options: { phase: "rest" }, disabled: isIn("rest") }),
        button("Reset", "Reset the clock", "reset"),
      ),
    );
  }

  describeSettings(show) {
    const given = Object.keys(FIELDS).filter((name) => this.#typed[name]?.trim());
    const options = Object.fromEntries(given.map((name) => [name, secondsIn(this.#typed[name])]));
    const isMistaken = Object.values(options).includes(null);
    const input = (name) =>
      h("input", {
        value: this.#typed[name],
        placeholder: "m:ss",
        autocomplete: "off",
        "aria-invalid": options[name] === null,
        oninput: ({ target }) => this.#type({ ...this.#typed, [name]: target.value }),
      });
    const press = async (name) => (await show.presses.send(name, "clock/reset", options)) && this.#type({});
    return h(
      "section.panel",
      { "aria-label": "Clock settings" },
      h("h2.eyebrow", "Set the clock"),
      h("div.pair", Object.entries(FIELDS).map(([name, label]) => field(label, input(name)))),
      airButton(show, "Stop and set", { press, disabled: isMistaken || !given.length }),
      isMistaken && h("p.bad.small", "Write minutes and seconds, as in 2:30."),
    );
  }

  #type(typed) {
    this.#typed = typed;
    this.#onChange();
  }

  /** Counted by the overlays' own code, so that the two faces agree. */
  #time({ channel, views, lookups }) {
    clearTimeout(this.#tick);
    const studio = {
      views: { get: (path) => views.read(...partsOf(path)) },
      lookups,
      memories: this.#memories,
      redrawIn: (milliseconds) => (this.#tick = setTimeout(this.#onChange, milliseconds)),
    };
    return roundClock(new Source(studio, { channel, delay: 0 }));
  }
}

/** "2:30" is 150. A bare number could mean either unit, so it is null like any other text. */
function secondsIn(text) {
  const found = text.trim().match(/^(\d{1,2})[:.]([0-5]\d)$/);
  return found && found[1] * 60 + Number(found[2]);
}
