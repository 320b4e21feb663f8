// How a team or an athlete, each `{ id, name }`, is shown: a short name, a colour and an image.

import { isBout } from "../format.js";
import { viewPath } from "../live.js";
import { h } from "../pages/dom.js";
import { sideColors } from "./colors.js";
import { box } from "./nodes.js";

const IMAGE_RETRY_MS = 10_000;

export class Brands {
  #brands;
  #options;
  #setup;
  #images;

  /** `images` lists the ids that have one. */
  constructor(source, options, setup, images) {
    this.#brands = source.view("brands", "main")?.brands ?? {};
    this.#options = options;
    this.#setup = setup;
    this.#images = images;
  }

  short(who) {
    return this.#brandOf(who)?.short_name || who.name;
  }

  /** Variables for a box, in which `.home` and `.away` then have the colours of the contest's sides. */
  colors(contest) {
    const side = (name, who) => {
      const option = `${name}_color`;
      const color = this.#options[option] ?? this.#color(who) ?? this.#setup.options[option].default;
      return sideColors(name, color, this.#options.theme);
    };
    const [home, away] = sidesOf(contest);
    return { ...side("home", home), ...side("away", away) };
  }

  /** Variables for a box of the class `own`, if any of these has a colour. */
  ownColor(...candidates) {
    const color = candidates.map((who) => this.#color(who)).find(Boolean);
    return color && sideColors("own", color, this.#options.theme);
  }

  hasImage(who) {
    return Boolean(who) && this.#images.includes(idFrom(who.id));
  }

  /** The logo or headshot of the first of these that has one. Its room is kept even if it never loads. */
  image(...candidates) {
    const who = candidates.find((one) => this.hasImage(one));
    const src = who && `${this.#setup.server}/${viewPath("images", who.id)}`;
    return who && box("image", h("img", { key: src, src, alt: "", onload: reveal, onerror: retry }));
  }

  #brandOf(who) {
    return who && this.#brands[idFrom(who.id)];
  }

  #color(who) {
    const color = this.#brandOf(who)?.color;
    return color && CSS.supports("color", color) ? color : undefined;
  }
}

function reveal() {
  this.style.opacity = 1;
}

function retry() {
  setTimeout(() => this.isConnected && this.setAttribute("src", this.src), IMAGE_RETRY_MS);
}

export function team(name) {
  return name ? { id: idFrom(name), name } : undefined;
}

/** The fighter on one side of a round, if it names one. */
export function fighterIn(round, side) {
  const id = round?.[`${side}_fighter_id`];
  return id ? { id, name: round[`${side}_fighter`] || id } : undefined;
}

export function sidesOf(contest) {
  return isBout(contest) ? [contest.red, contest.blue] : [team(contest?.home), team(contest?.away)];
}

/** The id of an athlete who was given none. Letter by letter through upper case, ß and ς fold as on the server. */
export function idFrom(name) {
  const folded = name.normalize("NFKC").replace(/[^ı]/gu, (letter) => letter.toUpperCase().toLowerCase());
  return folded.trim().split(/\s+/).join("-");
}
