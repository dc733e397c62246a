// The one way to ask: a query says what it wants from the state, and its reply is kept up to date.

import { Refusal } from "./api.js";
import { beforeWatchers, refresh, same } from "./store.js";

/** Milliseconds before the first retry, and before any later one. */
const PAUSES = { first: 500, longest: 5000 };

/** @type {Query<any, any>[]} */
export const queries = [];

/** Sends again what failed through no fault of its own. */
export const retry = () => queries.filter(({ error }) => error && !error.isFinal).forEach((query) => query.send());

/** @template Request, Value */
export class Query {
  /** What the state asks for now, if anything. @type {Request | undefined} */
  request;
  /** The latest reply, which may be to an earlier request. @type {{request: Request, value: Value} | undefined} */
  latest;
  /** @type {Refusal | undefined} */
  error;
  /** @type {AbortController[]} */
  #flying = [];
  #timer = 0;
  #pause = PAUSES.first;
  #load;

  /**
   * @param {() => Request | undefined} want
   * @param {(request: Request, signal: AbortSignal) => Promise<Value>} load
   * @param {number} [delay] Milliseconds for which the request must rest before it is sent.
   */
  constructor(want, load, delay = 0) {
    this.#load = load;
    queries.push(this);
    beforeWatchers(() => this.#follow(want(), delay));
  }

  /** The reply to the present request, once it has come. */
  get fresh() {
    return this.latest && this.latest.request === this.request ? this.latest.value : undefined;
  }

  get isPending() {
    return this.request !== undefined && this.fresh === undefined && !this.error;
  }

  /** Why the present request must change, if it must. */
  get refusal() {
    return this.error?.isFinal ? this.error : undefined;
  }

  #follow(/** @type {Request | undefined} */ wanted, /** @type {number} */ delay) {
    if (same(wanted, this.request)) return;
    clearTimeout(this.#timer);
    const isAnswered = same(wanted, this.latest?.request);
    this.request = isAnswered ? this.latest?.request : wanted;
    const isNeeded = wanted !== undefined && !isAnswered;
    if (this.refusal || !isNeeded) this.error = undefined;
    if (!isNeeded) this.#flying.splice(0).forEach((flight) => flight.abort());
    else if (delay) this.#timer = window.setTimeout(() => this.send(), delay);
    else this.send();
  }

  /**
   * Two requests stay in flight, the oldest and the newest. The oldest keeps the picture moving during a drag on a
   * slow line, and the newest never waits for it. A reply is kept only if no later one has been.
   */
  async send() {
    const [request, own, flying] = [this.request, new AbortController(), this.#flying];
    if (request === undefined) return;
    clearTimeout(this.#timer);
    flying.splice(1).forEach((overtaken) => overtaken.abort());
    flying.push(own);
    const [result] = await Promise.allSettled([this.#load(request, own.signal)]);
    if (own.signal.aborted) return;
    flying.splice(0, flying.indexOf(own) + 1).forEach((flight) => flight.abort());
    if (result.status === "fulfilled") {
      this.latest = { request, value: result.value };
      this.error = undefined;
      this.#pause = PAUSES.first;
    } else if (request === this.request) this.#fail(result.reason);
    refresh();
  }

  #fail(/** @type {Error} */ error) {
    this.error = error instanceof Refusal ? error : new Refusal({ detail: "The server’s reply could not be read." });
    if (!this.error.isPassing) return;
    this.#timer = window.setTimeout(() => this.send(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, PAUSES.longest);
  }
}
