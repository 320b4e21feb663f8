// What one drawing of one graphic reads: the contest that its options choose, and all about it.

import { viewPath } from "../live.js";

const QUICK_MS = 200;

export class Source {
  /** The paths of the views that were read. */
  paths = [];
  /** Why there is nothing to show, if the operator can mend it. */
  problem;
  #studio;
  #options;

  /** `studio` is what an overlay's graphics share: see studio.js. */
  constructor(studio, options) {
    this.#studio = studio;
    this.#options = options;
  }

  /** The view; null if there is none, and undefined until that is known. */
  view(...parts) {
    const path = viewPath(...parts);
    this.paths.push(path);
    return this.#studio.views.get(path);
  }

  /** The channel's own view: its graphics and its clock. */
  air() {
    return this.view("air", this.#options.channel ?? "main");
  }

  /** The channel's `contest`, `card` or `tape`. */
  live(name) {
    const { channel = "main" } = this.#options;
    return channel === "main" ? this.view("live", name) : this.view("air", channel, "live", name);
  }

  /** The match or bout that the options name, else the channel's. */
  contest() {
    const { season, match, card, bout } = this.#options;
    if (card) return bout ? this.view("cards", card, "bouts", bout) : this.view("cards", card, "live", "bout");
    if (match) return this.view("seasons", season, "matches", match);
    return season ? this.view("seasons", season, "live", "match") : this.live("contest");
  }

  /** A view of the chosen season, else of the live match's, else of the latest. */
  seasonView(...parts) {
    let season = this.#options.season ?? this.contest()?.season;
    if (!season && this.contest() === null) season = this.view("seasons")?.seasons.at(-1)?.season;
    return season && this.view("seasons", season, ...parts);
  }

  /** The server's answer at a route that is no view. */
  answer(route) {
    return this.#studio.lookups.read(route)?.body;
  }

  /** The moment that is on screen, in the server's milliseconds. This machine's clock may be wrong. */
  now() {
    const [answer, kept] = [this.#studio.lookups.read("/v1/time"), this.memory("time")];
    if (!answer) return;
    // The server read its clock at some point of the round trip, so a slow answer says little.
    if (!kept.body || answer.tookMs <= Math.max(QUICK_MS, kept.tookMs)) Object.assign(kept, answer);
    return kept.body.now + performance.now() - (kept.askedAt + kept.tookMs / 2) - this.#options.delay * 1000;
  }

  /** Draw again after this long, even if no view changes. */
  redrawIn(milliseconds) {
    this.#studio.redrawIn(milliseconds);
  }

  /** An object that outlasts this drawing, shared by all that ask for it by this name. */
  memory(name) {
    return (this.#studio.memories[name] ??= {});
  }
}
