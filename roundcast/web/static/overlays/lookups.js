// What the server answers on request and cannot stream: its time, its images, and searches.

const TIMEOUT_MS = 2000;
const REFRESH_MS = 60_000;
const RETRY_MS = 3000;

export class Lookups {
  #server;
  #onChange;
  #lookups = new Map();
  #isInContact = false;

  constructor(server, onChange) {
    this.#server = server;
    this.#onChange = onChange;
  }

  /** The last answer, as `{ body, askedAt, tookMs }`; null if asking failed, and undefined until then. */
  read(route) {
    if (!this.#lookups.has(route)) this.#lookups.set(route, { dueAt: 0 });
    const lookup = this.#lookups.get(route);
    if (this.#isInContact && performance.now() >= lookup.dueAt) this.#ask(route, lookup);
    return lookup.answer;
  }

  /** The server is there, and may have been restarted. */
  refresh() {
    this.#isInContact = true;
    for (const lookup of this.#lookups.values()) if (lookup.dueAt !== Infinity) lookup.dueAt = 0;
  }

  close() {
    this.#onChange = undefined;
    for (const { timer } of this.#lookups.values()) clearTimeout(timer);
  }

  async #ask(route, lookup) {
    lookup.dueAt = Infinity;
    const answer = await request(this.#server + route);
    const waitMs = answer ? REFRESH_MS : RETRY_MS;
    lookup.answer = answer ?? lookup.answer ?? null;
    lookup.dueAt = performance.now() + waitMs;
    clearTimeout(lookup.timer);
    lookup.timer = setTimeout(() => {
      lookup.dueAt = 0;
      this.#onChange?.();
    }, waitMs);
    this.#onChange?.();
  }
}

async function request(url) {
  const [timeout, askedAt] = [new AbortController(), performance.now()];
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { signal: timeout.signal, cache: "no-store" });
    const tookMs = performance.now() - askedAt;
    return response.ok ? { body: await response.json(), askedAt, tookMs } : undefined;
  } catch {
    return undefined;
  }
}
