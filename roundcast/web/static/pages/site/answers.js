// What the server works out on request, such as a search, and so cannot stream.

import { request } from "../console/request.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 2000;
const UNREACHABLE = { error: "the server is unreachable" };

/** The latest answer to each of a page's questions, with one request at a time for each. */
export class Answers {
  #questions = new Map();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * The answer from `url`, or `{ error }`; undefined until there is one. It is asked again when
   * `url` or any of the views that it is `madeFrom` changes. Meanwhile the last answer stands.
   */
  read(name, url, ...madeFrom) {
    if (!this.#questions.has(name)) this.#questions.set(name, {});
    const question = this.#questions.get(name);
    const inputs = [url, ...madeFrom];
    const isAsked = inputs.every((input, index) => input === question.inputs?.[index]);
    if (!isAsked && !question.isBusy) this.#ask(question, inputs);
    return question.answer;
  }

  latest(name) {
    return this.#questions.get(name)?.answer;
  }

  /** Whether a newer answer than the one that stands is on its way. */
  isAwaited(name) {
    return Boolean(this.#questions.get(name)?.isBusy);
  }

  async #ask(question, inputs) {
    Object.assign(question, { inputs, isBusy: true });
    const answer = await request(inputs[0], { timeoutMs: TIMEOUT_MS });
    question.answer = answer ?? UNREACHABLE;
    if (!answer || answer.status >= 500) {
      this.#onChange();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      question.inputs = null;
    }
    question.isBusy = false;
    this.#onChange();
  }
}
