// Each graphic's Take and Out, and the options of the one in the preview.

import { isBout } from "../../format.js";
import { poolOf } from "../../overlays/bouts/parts.js";
import { recall, remember } from "../console/memory.js";
import { h } from "../dom.js";
import { seasonIds } from "../frame.js";
import { SOURCE_OPTIONS, ownFields, spelled } from "../option-fields.js";
import { dotted } from "../parts.js";
import { routeButton } from "./air-button.js";
import { overlap } from "./overlap.js";

export class Graphics {
  #chosen = "bug";
  /** By graphic, the options as this operator has typed them. */
  #typed;
  #memory;
  #onChange;

  constructor(channel, onChange) {
    this.#memory = `control.${channel}.options`;
    this.#typed = recall(this.#memory) ?? {};
    this.#onChange = onChange;
  }

  previewed(show) {
    return this.#graphic(show, this.#chosen);
  }

  describe(show) {
    const names = Object.keys(show.described.overlays).filter((name) => isGraphic(show, name));
    const clear = routeButton(show, "Clear all", { route: "clear", kind: "danger clear" });
    return [
      this.#options(show, this.previewed(show)),
      h("section.tiles", { "aria-label": "Graphics" }, names.map((name) => this.#tile(show, this.#graphic(show, name))), clear),
    ];
  }

  /** A graphic with the options that a take would give it: those typed here, else those on air. */
  #graphic({ described, air }, name) {
    const { title, options: all, defaults } = described.overlays[name];
    // The running order sets the contest, and the programme's URL the rest of these.
    const setElsewhere = [...SOURCE_OPTIONS, ...described.overlays.program.options];
    const names = all.filter((option) => !setElsewhere.includes(option));
    const onAir = air.graphics.find((graphic) => graphic.name === name);
    const typed = this.#typed[name] ?? onAir?.options ?? {};
    const next = spelled(names, typed, defaults);
    const isAsOnAir = Boolean(onAir) && JSON.stringify(next) === JSON.stringify(spelled(names, onAir.options, defaults));
    return { name, title, names, defaults, typed, onAir, isAsOnAir, isForBouts: all.includes("card") && !all.includes("season"), ...next };
  }

  #options(show, { name, title, names, defaults, typed }) {
    const store = (options) => {
      this.#typed = { ...this.#typed, [name]: options };
      remember(this.#memory, this.#typed);
      this.#onChange();
    };
    const { views, contest } = show;
    const scope = { views, defaults, season: contest?.season ?? seasonIds(views)[0], pool: poolOf(contest) };
    return h(
      "section.options",
      { key: name, "aria-label": `Options of ${title}` },
      ownFields(names, typed, store, scope),
      h("button", { onclick: () => store({}) }, "Defaults"),
    );
  }

  #tile(show, graphic) {
    const { name, title, options, problem, onAir, isAsOnAir } = graphic;
    const onclick = () => {
      this.#chosen = name;
      this.#onChange();
    };
    const [tone, remark] = remarkOn(show, graphic);
    return h(
      "div.tile",
      { role: "group", "aria-label": title, class: onAir && "on-air" },
      h("button.cue", { onclick, "aria-pressed": name === this.#chosen }, h("b", title), h("small", { class: tone, title: remark }, remark)),
      routeButton(show, "Take", { name: `Take ${title}`, route: `take/${name}`, options, kind: "take", disabled: problem || isAsOnAir }),
      routeButton(show, "Out", { name: `${title} out`, route: `out/${name}`, kind: "out", disabled: !onAir }),
    );
  }
}

const isGraphic = ({ described }, name) => Boolean(described.overlays[name]?.largest);

/** The tone and the words under a graphic's name. */
function remarkOn(show, graphic) {
  const { options, problem, onAir, isAsOnAir, isForBouts } = graphic;
  const isBlank = isForBouts && show.contest && !isBout(show.contest) && "Bouts only";
  if (problem) return ["bad", dotted(onAir && "On air", "Check its options")];
  if (isAsOnAir) return [null, dotted("On air", isBlank, inWords(onAir.options))];
  const covered = coveredBy(show, graphic);
  if (covered.length) return ["warning", dotted(onAir && "On air", isBlank, `Puts out ${covered.join(", ")}`, inWords(options))];
  return [null, onAir ? "On air with other options" : dotted(isBlank, inWords(options))];
}

/** "top-left, scale 0.8": a number means nothing without its name. */
function inWords(options) {
  return Object.entries(options).map(([name, value]) => (isNaN(value) ? value : `${name} ${value}`)).join(", ");
}

function coveredBy(show, graphic) {
  const others = show.air.graphics.filter(({ name }) => name !== graphic.name && isGraphic(show, name));
  return others.filter((other) => overlap(show.described, graphic, other)).map(({ name }) => show.described.overlays[name].title);
}
