// The views behind an overlay, on one connection. It follows whichever ones the last drawing read.

import { follow } from "../live.js";

// A reconnection as quick as this is not worth showing on air.
const GRACE_MS = 2000;
const MOST_VIEWS = 16;
const RESTS_ON_CAREERS = /^(boxing|mma)\/|\/tape$/;

export class Views {
  #connection;
  #onChange;
  #onContact;
  #views = new Map();
  #current;
  #next;
  #grace;
  #isInDoubt = false;

  /** `connection` has `server` and `delay`. `onContact` is called whenever the server is back. */
  constructor(connection, { onChange, onContact }) {
    this.#connection = connection;
    this.#onChange = onChange;
    this.#onContact = onContact;
  }

  /** The view; null if there is none, and undefined until that is known. */
  get(path) {
    return this.#views.get(path);
  }

  /** Whether what was drawn from these views may be out of date. */
  isStale(paths) {
    if (!this.#isInDoubt) return false;
    // The connection has one state for all its views, and an import of bouts must not grey the bug.
    const isScoring = ["behind", "rebuilding"].includes(this.#current.state) && this.get("status")?.seasons === "live";
    return !isScoring || paths.some((path) => RESTS_ON_CAREERS.test(path));
  }

  /** Follow these views, the most needed first. */
  follow(wanted) {
    const paths = [...new Set(wanted)].slice(0, MOST_VIEWS);
    const isFollowedBy = (stream) => paths.length === stream?.paths.length && paths.every((path) => stream.paths.includes(path));
    if (isFollowedBy(this.#next ?? this.#current)) return;
    this.#next?.stop();
    this.#next = isFollowedBy(this.#current) ? undefined : this.#open(paths);
    // A new view's delay has yet to fill. Until then the old connection vouches for what is on air.
    if (this.#next && [undefined, "buffering", "offline"].includes(this.#current?.state)) this.#handOver();
    else this.#forgetUnfollowed();
  }

  close() {
    this.#current?.stop();
    this.#next?.stop();
    clearTimeout(this.#grace);
  }

  #open(paths) {
    const stream = { paths, views: new Map() };
    const hear = () => {
      if (!stream.isHeard) this.#onContact();
      stream.isHeard = true;
    };
    stream.stop = follow(paths, {
      ...this.#connection,
      onView: (path, view) => {
        hear();
        stream.views.set(path, view);
        if (stream !== this.#current && this.#current.paths.includes(path)) return;
        this.#views.set(path, view);
        this.#onChange();
      },
      onState: (state) => {
        stream.state = state;
        if (state === "offline") stream.isHeard = false;
        if (stream === this.#next && state !== "buffering") this.#handOver();
        if (stream === this.#current) this.#onState(state);
      },
    });
    return stream;
  }

  #handOver() {
    this.#current?.stop();
    [this.#current, this.#next] = [this.#next, undefined];
    for (const [path, view] of this.#current.views) this.#views.set(path, view);
    this.#forgetUnfollowed();
  }

  #forgetUnfollowed() {
    const followed = [...this.#current.paths, ...(this.#next?.paths ?? [])];
    this.#views = new Map([...this.#views].filter(([path]) => followed.includes(path)));
  }

  #onState(state) {
    if (state === "live") {
      clearTimeout(this.#grace);
      this.#grace = undefined;
      this.#isInDoubt = false;
    } else {
      this.#grace ??= setTimeout(() => {
        this.#isInDoubt = true;
        this.#onChange();
      }, GRACE_MS);
    }
    this.#onChange();
  }
}
