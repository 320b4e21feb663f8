// Events on their way to the log, sent in order until each is answered. An event's revision is
// fixed before it gets here, so sending it again can only ever repeat it.

import { forget, namesFrom, recall, remember } from "./memory.js";
import { factOf } from "./scorecard.js";

const RETRY_MS = 1000;
// One stored item an event, so that two tabs do not write over each other's.
const STORED = "outbox.";

const identity = (event) => JSON.stringify([event.season, event.match_id, factOf(event)]);

export class Outbox {
  #waiting = namesFrom(STORED).map((name) => ({ name, event: recall(name) }));
  #sending = false;
  #server;
  #listener;

  /**
   * `listener` hears `accepted(event, warnings)` or `refused(event, cause)`. When someone else
   * changed the fact first, it answers `insists(event, rival)`, and then hears
   * `overruled(rival, event)` or `yielded(rival)`.
   */
  constructor(server, listener) {
    this.#server = server;
    this.#listener = listener;
    this.#send();
  }

  get events() {
    return this.#waiting.map(({ event }) => event);
  }

  add(event) {
    const name = `${STORED}${Date.now()}.${Math.random()}`;
    remember(name, event);
    this.#waiting.push({ name, event });
    this.#send();
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#waiting.length) {
      const [first] = this.#waiting;
      const answer = await this.#server.publish(first.event);
      if (answer?.status === 409) await this.#settle(first, answer.standing[0]);
      else if (answer) this.#finish(first, answer);
      else await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.#sending = false;
  }

  #finish(entry, answer) {
    this.#remove([entry]);
    if (answer.status === 202) this.#listener.accepted(entry.event, answer.warnings);
    else this.#listener.refused(entry.event, answer.error);
  }

  // Later versions of the fact wait behind this one, and their revisions could beat the rival's
  // unasked. So the scorer decides once, about the last of them.
  async #settle(first, rival) {
    const versions = this.#waiting.filter(({ event }) => identity(event) === identity(rival));
    const latest = versions.at(-1).event;
    if (await this.#listener.insists(latest, rival)) {
      this.#remove(versions.slice(1));
      first.event = { ...latest, revision: Math.max(latest.revision, rival.revision + 1) };
      remember(first.name, first.event);
      this.#listener.overruled(rival, first.event);
    } else {
      this.#remove(versions);
      this.#listener.yielded(rival);
    }
  }

  #remove(entries) {
    for (const { name } of entries) forget(name);
    this.#waiting = this.#waiting.filter((entry) => !entries.includes(entry));
  }
}
