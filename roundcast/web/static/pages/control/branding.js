// The short name, colour and image of each team or corner on air.

import { isBout } from "../../format.js";
import { viewPath } from "../../live.js";
import { idFrom, sidesOf } from "../../overlays/brands.js";
import { h } from "../dom.js";
import { SIDES, field } from "../parts.js";
import { airButton } from "./air-button.js";

export class Branding {
  /** By id, what has been changed and not yet saved. */
  #edits = new Map();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  describe(show) {
    const { contest, lookups } = show;
    const sides = sidesOf(contest);
    const lookAgain = () => {
      lookups.refresh();
      this.#onChange();
    };
    return h(
      "section.panel",
      { "aria-label": "Branding" },
      h("div.row.apart", h("h2.eyebrow", "Branding"), h("button.slim", { onclick: lookAgain }, "Look for images")),
      sides[0]
        ? h("div.sides", sides.map((who, index) => this.#side(show, who, SIDES[index])))
        : h("p.muted", "Put a match or a bout on air to set its names and colours."),
    );
  }

  #side(show, who, side) {
    const { views, described, presses } = show;
    const id = idFrom(who.id);
    const saved = views.read("brands", "main")?.brands[id];
    const brand = { ...saved, ...this.#edits.get(id) };
    const shortName = brand.short_name?.trim() || null;
    const isEdited = shortName !== (saved?.short_name ?? null) || (brand.color ?? null) !== (saved?.color ?? null);
    const edit = (changes) => {
      this.#edits.set(id, { ...this.#edits.get(id), ...changes });
      this.#onChange();
    };
    const save = (fields) => async (name) => {
      const event = { type: "brand_set", id: who.id, ...fields };
      if (await presses.overwrite(name, viewPath("brands", "main", "ids", id), event)) this.#edits.delete(id);
      this.#onChange();
    };
    const color = hexOf(brand.color ?? described.options[`${side}_color`].default);
    return h(
      "div",
      { key: id, role: "group", "aria-label": who.name },
      heading(show, who.name, id),
      h(
        "div.pair",
        field("Short name", h("input", { value: brand.short_name, placeholder: who.name, maxlength: 40, oninput: ({ target }) => edit({ short_name: target.value }) })),
        field("Colour", h("input", { type: "color", value: color, oninput: ({ target }) => edit({ color: target.value }) })),
        airButton(show, "Save", { name: `Save the brand of ${who.name}`, kind: "primary", disabled: !isEdited, press: save({ short_name: shortName, color: brand.color }) }),
        airButton(show, "Remove", { name: `Remove the brand of ${who.name}`, disabled: !saved, press: save({}) }),
      ),
    );
  }
}

function heading({ contest, lookups }, name, id) {
  const kind = isBout(contest) ? "Headshot" : "Logo";
  const isFound = lookups.read("/images")?.body.images.includes(id);
  const remark = isFound ? `${kind} found` : [`No ${kind.toLowerCase()}: add `, h("code", `${id}.png`), " to the images"];
  return h(
    "header",
    isFound && h("img", { src: `/${viewPath("images", id)}`, alt: "" }),
    h("div", h("h3", name), h("p.small", { class: isFound ? "good" : "muted" }, remark)),
  );
}

const canvas = document.createElement("canvas").getContext("2d");

/** A colour picker knows no names. */
function hexOf(color) {
  canvas.fillStyle = color;
  return canvas.fillStyle;
}
