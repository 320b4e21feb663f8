// What an overlay's graphics share, and the drawing of each from it.

import { isSimulated } from "../format.js";
import { Brands } from "./brands.js";
import { Lookups } from "./lookups.js";
import { Source } from "./source.js";
import { Views } from "./views.js";

export class Studio {
  views;
  lookups;
  memories = Object.create(null);
  #setup;
  #onChange;
  #alarms = [];
  #read = [];

  constructor(setup, delay, onChange) {
    this.#setup = setup;
    this.#onChange = onChange;
    this.lookups = new Lookups(setup.server, onChange);
    this.views = new Views({ server: setup.server, delay }, { onChange, onContact: () => this.lookups.refresh() });
  }

  /** Call `draw`, then follow the views that its sources read. */
  track(draw) {
    this.#clearAlarms();
    this.#read = [];
    const drawn = draw();
    this.views.follow(this.#read.flatMap((source) => source.paths));
    return drawn;
  }

  source(options) {
    const source = new Source(this, options);
    this.#read.push(source);
    return source;
  }

  /** A graphic's `drawing`, if it has anything to show, and what must be said about it. */
  draw(name, options) {
    const source = this.source(options);
    const images = this.lookups.read("/images");
    const brands = new Brands(source, options, this.#setup, images?.body.images ?? []);
    const drawing = this.#setup.graphics[name].design(source, options, brands);
    return {
      // Names would jump aside for a logo that was heard of late.
      drawing: images !== undefined && drawing,
      problem: source.problem,
      isStale: this.views.isStale(source.paths),
      isSimulated: source.paths.some((path) => holdsSimulated(path, this.views.get(path))),
    };
  }

  redrawIn(milliseconds) {
    this.#alarms.push(setTimeout(this.#onChange, milliseconds));
  }

  close() {
    this.views.close();
    this.lookups.close();
    this.#clearAlarms();
  }

  #clearAlarms() {
    for (const alarm of this.#alarms.splice(0)) clearTimeout(alarm);
  }
}

function holdsSimulated(path, view) {
  // A ranking or a career names its pool only in its path.
  const { season, card, pool = path.match(/^(?:boxing|mma)\/([^/]+)/)?.[1] } = view?.bout ?? view ?? {};
  return [season, card, pool].some(isSimulated);
}
