// Changes on their way to the log, sent in order until each is answered. A change is the events of
// one action, which the server takes together or not at all. An event's revision is fixed before it
// gets here, so sending it again can only ever repeat it.

import { identityOf, isBlank, pathOf } from "./facts.js";
import { catchUp, confirmHold } from "./hold.js";
import { isAnotherMatch, unusedId } from "./ids.js";
import { forget, namesFrom, recall, remember } from "./memory.js";

const RETRY_MS = 1000;
// One stored item a change, so that two tabs do not write over each other's. It holds the body of
// a request: a list of events, or one by itself.
const STORED = "outbox.";

export class Outbox {
  #waiting = namesFrom(STORED).map((name) => ({ name, events: [recall(name) ?? []].flat() }));
  #sending = false;
  #server;
  #listener;

  /**
   * `listener` hears `accepted(events, warnings)` or `refused(events, cause)`. When someone else
   * changed a fact first, it answers `settle(disputes)`, and then hears `settled(outcomes)`. When a
   * new match needs another id, it hears `moved(schedule, newSchedule)`.
   */
  constructor(server, listener) {
    this.#server = server;
    this.#listener = listener;
    this.#send();
  }

  /** The events of each change. */
  get changes() {
    return this.#waiting.map(({ events }) => events);
  }

  get events() {
    return this.changes.flat();
  }

  add(events) {
    const name = `${STORED}${Date.now()}.${Math.random()}`;
    remember(name, events);
    this.#waiting.push({ name, events });
    this.#send();
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#waiting.length) {
      await catchUp(this.events, this.#server);
      const entries = this.#next();
      const events = entries.flatMap((entry) => entry.events);
      const answer = await this.#server.publish(events);
      if (answer?.standing) await this.#answerRivals(entries[0], answer.standing);
      else if (answer) this.#finish(entries, events, answer);
      else await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.#sending = false;
  }

  // A change goes together with the undo that follows it. Sent apart, a result that was announced
  // and taken back in an outage would air for a moment, and the secret cards with it.
  #next() {
    const [first, second] = this.#waiting;
    const facts = first.events.map(identityOf);
    const takesBack = (event) => isBlank(event) && facts.includes(identityOf(event));
    return second?.events.some(takesBack) ? [first, second] : [first];
  }

  #finish(entries, events, answer) {
    for (const entry of entries) this.#keep(entry, []);
    events.forEach(confirmHold);
    if (answer.status === 202) this.#listener.accepted(events, answer.warnings);
    else this.#listener.refused(events, answer.error);
  }

  // A new match whose id is taken is no version of the other. It moves, with all entered for it.
  async #answerRivals(first, standing) {
    const [mine] = first.events;
    if (!isAnotherMatch(mine, standing[0])) return this.#settle(first, standing);
    const match_id = unusedId();
    const moved = (event) =>
      pathOf(event) === pathOf(mine)
        ? { ...event, match_id, shown: event.shown?.map(moved) }
        : event;
    for (const entry of this.#waiting) this.#keep(entry, entry.events.map(moved));
    this.#listener.moved(mine, moved(mine));
  }

  // Later versions of a fact wait behind this one, and their revisions could beat the rival's
  // unasked. So the scorer decides once, about the last of them.
  async #settle(first, standing) {
    const rivals = new Map(standing.map((rival) => [identityOf(rival), rival]));
    const disputes = [...rivals].map(([identity, theirs]) => ({
      mine: this.events.findLast((event) => identityOf(event) === identity),
      theirs,
    }));
    const outcomes = await this.#listener.settle(disputes);
    const overs = outcomes.map(({ over }) => over).filter(Boolean);
    for (const entry of this.#waiting) {
      const others = entry.events.filter((event) => !rivals.has(identityOf(event)));
      this.#keep(entry, entry === first ? [...overs, ...others] : others);
    }
    this.#listener.settled(outcomes);
  }

  #keep(entry, events) {
    entry.events = events;
    if (events.length) return remember(entry.name, events);
    forget(entry.name);
    this.#waiting = this.#waiting.filter((other) => other !== entry);
  }
}
