// What this browser knows of each contest, by its path. It outlives a screen, so that a scorer can
// move on to the next bout in an outage.

import { factOf, identityOf, pathOf, sameVersion, standing } from "./facts.js";

export class Ledger {
  #stored = new Map();
  // The server's facts lag the log by a moment, and these are known to be in the log.
  #logged = new Map();
  #reads = 0;
  #latestRead = new Map();
  #server;
  #outbox;

  constructor(server, outbox) {
    this.#server = server;
    this.#outbox = outbox;
  }

  knows(path) {
    return this.#stored.has(path);
  }

  /** The contests known, among those whose path starts with this one. */
  pathsUnder(parent) {
    return [...this.#stored.keys()].filter((path) => path.startsWith(`${parent}/`));
  }

  /** The facts as the server last gave them. */
  stored(path) {
    return this.#stored.get(path) ?? [];
  }

  /** The standing version of each fact, as it will be once everything is sent. */
  facts(path) {
    const here = (events) => [...events].filter((event) => pathOf(event) === path);
    const [logged, unsent] = [here(this.#logged.values()), here(this.#outbox.events)];
    return standing([...logged, ...this.stored(path), ...unsent]);
  }

  /** The standing version of the fact that this event is about. */
  versionOf(event) {
    return this.facts(pathOf(event)).get(factOf(event)) ?? null;
  }

  scheduleOf(event) {
    return this.facts(pathOf(event)).get("schedule") ?? null;
  }

  /** A contest with an id made here, of which the server can know nothing. */
  begin(path) {
    this.#stored.set(path, []);
  }

  learn(event) {
    this.#logged.set(identityOf(event), event);
  }

  /** Ask the server. Gives the versions that someone else has written since the last time. */
  async read(path) {
    const read = ++this.#reads;
    const events = await this.#server.facts(path);
    if (!events || read < this.#latestRead.get(path)) return [];
    this.#latestRead.set(path, read);
    const before = this.knows(path) && this.facts(path);
    this.#stored.set(path, events);
    const now = this.facts(path);
    const isNews = (event) =>
      now.get(factOf(event)) === event && !sameVersion(event, before.get(factOf(event)));
    return before ? events.filter(isNews) : [];
  }
}
