// The views behind an overlay. It follows whichever ones the last drawing read.

import { isBout } from "../format.js";
import { follow, viewPath } from "../live.js";

// A reconnection as quick as this is not worth showing on air.
const GRACE_MS = 2000;

export class Source {
  stale = false;
  #server;
  #options;
  #onChange;
  #views = new Map();
  #read = new Set();
  #followed = "";
  #stop;
  #grace;
  #lastMatch;

  constructor(server, options, onChange) {
    this.#server = server;
    this.#options = options;
    this.#onChange = onChange;
  }

  /** Call `draw`, then follow the views that it asked for. */
  track(draw) {
    this.#read = new Set();
    const drawing = draw();
    const paths = [...this.#read].sort();
    if (paths.join() !== this.#followed) this.#follow(paths);
    return drawing;
  }

  /** The view; null if there is none, and undefined until that is known. */
  view(...parts) {
    const path = viewPath(...parts);
    this.#read.add(path);
    return this.#views.get(path);
  }

  /** The match or bout that the options name, else whichever is live. */
  contest() {
    const { season, match, card, bout } = this.#options;
    if (card) return bout ? this.view("cards", card, "bouts", bout) : this.view("cards", card, "live", "bout");
    if (match) return this.view("seasons", season, "matches", match);
    const live = season ? this.view("seasons", season, "live", "match") : this.view("live", "contest");
    const last = this.#lastMatch;
    const isForgotten = last && (live === null || (isBout(live) && live.result && live.date < last.date));
    if (!isForgotten) {
      this.#lastMatch = isBout(live) ? undefined : live;
      return live;
    }
    // A restarted server has forgotten which match ended last, so ask for it by name.
    const named = this.view("seasons", last.season, "matches", last.match_id);
    return named === undefined ? last : named;
  }

  /** A view of the chosen season, else of the live match's, else of the latest. */
  seasonView(name) {
    let season = this.#options.season ?? this.contest()?.season;
    if (!season && this.contest() === null) season = this.view("seasons")?.seasons.at(-1)?.season;
    return season && this.view("seasons", season, name);
  }

  close() {
    this.#stop?.();
    clearTimeout(this.#grace);
  }

  #follow(paths) {
    this.#stop?.();
    this.#followed = paths.join();
    this.#views = new Map([...this.#views].filter(([path]) => paths.includes(path)));
    this.#stop = follow(paths, {
      server: this.#server,
      delay: this.#options.delay,
      onView: (path, view) => {
        this.#views.set(path, view);
        this.#onChange();
      },
      onState: (state) => this.#onState(state),
    });
  }

  #onState(state) {
    if (state !== "live") {
      this.#grace ??= setTimeout(() => this.#setStale(true), GRACE_MS);
      return;
    }
    clearTimeout(this.#grace);
    this.#grace = undefined;
    this.#setStale(false);
  }

  #setStale(stale) {
    if (stale === this.stale) return;
    this.stale = stale;
    this.#onChange();
  }
}
