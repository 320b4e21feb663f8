// The console's requests, and what the last answer says about the way to the server.

import { forget, recall, remember } from "./memory.js";

const TIMEOUT_MS = 6000;
const UNREACHABLE = "The server is unreachable.";

export class Server {
  /** Why nothing can be written at present, or null. */
  trouble = null;
  needsToken = false;
  token = recall("token");
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  setToken(token) {
    this.token = token;
    this.needsToken = false;
    if (token) remember("token", token);
    else forget("token");
    this.#onChange();
  }

  /** The standing events of the match or bout at this path, or null without an answer. */
  async facts(path) {
    const answer = await this.#ask(`/v1/facts/${path}`);
    return answer?.events ?? null;
  }

  /** The answer, with its `status`; null when the events should be sent again later. */
  publish(events) {
    return this.#ask("/v1/events?on_conflict=refuse", JSON.stringify(events));
  }

  /** What scoring can do without, such as a search. If it cannot be had, `error` says why. */
  async lookUp(path, query = {}) {
    const answer = await request(`/v1/${path}?${new URLSearchParams(query)}`, null, this.token);
    return answer ?? { error: "the server is unreachable" };
  }

  async #ask(url, body) {
    const { token } = this;
    const answer = await request(url, body, token);
    if (token !== this.token) return null;
    const status = answer?.status;
    const isFinal = [200, 202, 409, 413, 422].includes(status);
    if (answer) this.needsToken = status === 401;
    if (isFinal || status === 401) this.trouble = null;
    else this.trouble = answer?.error ? `The server says: ${answer.error}.` : UNREACHABLE;
    this.#onChange();
    return isFinal ? answer : null;
  }
}

async function request(url, body, token) {
  const headers = { "Content-Type": "application/json" };
  // A header holds bytes, and fetch refuses any character beyond one.
  if (token) headers.Authorization = `Bearer ${String.fromCharCode(...utf8(token))}`;
  // Safari 15 and Chromium 102 have no `AbortSignal.timeout`.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const method = body ? "POST" : "GET";
    const { signal } = patience;
    const response = await fetch(url, { method, body, headers, signal, cache: "no-store" });
    return { ...(await response.json()), status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

const utf8 = (text) => new TextEncoder().encode(text);
