// The names that the server's search offers for what a scorer is typing. Scoring never waits for it.

import { h } from "../dom.js";

const TYPING_MS = 150;

export class Completions {
  #kind;
  #services;
  #text = "";
  #found = [];
  #timer;

  /** `kind` is `fighter` or `team`. */
  constructor(kind, { server, onChange }) {
    this.#kind = kind;
    this.#services = { server, onChange };
  }

  type(text) {
    const { server, onChange } = this.#services;
    const q = (this.#text = text.trim());
    clearTimeout(this.#timer);
    if (!q) return;
    this.#timer = setTimeout(async () => {
      const { results = [] } = await server.lookUp("search", { q });
      if (q !== this.#text) return;
      this.#found = results.filter(({ kind }) => kind === this.#kind);
      onChange();
    }, TYPING_MS);
  }

  /** The id of whoever an input event chose from the list. A name typed out may be a namesake's. */
  idChosenBy({ inputType = "insertReplacementText", target }) {
    const ids = new Set(this.#found.filter(({ name }) => name === target.value).map(({ id }) => id));
    return inputType === "insertReplacementText" && ids.size === 1 ? [...ids][0] : undefined;
  }

  /** A datalist of the names that are `known`, and then of those found. */
  list(id, known) {
    const found = new Set(this.#found.map(({ name }) => name));
    // A browser hides an option unless it holds the very letters typed, as "Zoë" does not "zoe".
    const isHidden = (name) => found.has(name) && !name.toLowerCase().includes(this.#text.toLowerCase());
    const option = (value) => h("option", { value, label: isHidden(value) && `${value} (${this.#text})` });
    return h("datalist", { id }, [...new Set([...known, ...found])].map(option));
  }
}
