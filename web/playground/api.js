// Requests to the public API.

import { recalled } from "./store.js";

/** @typedef {Record<string, any>} Fields */

/** Milliseconds after which a request is given up, to be sent again. */
const PATIENCE = 90_000;

/** A request that the server turned down, or that never reached it. */
export class Refusal extends Error {
  /** @param {{detail: string, status?: number, code?: string, field?: string | null, position?: number | null}} problem */
  constructor({ detail, status = 0, code, field, position }) {
    super(detail);
    this.field = field ?? "";
    this.position = position ?? undefined;
    this.needsKey = status === 401;
    /** Whether the same request may succeed later. */
    this.isPassing = code !== "timeout" && (status === 0 || status === 408 || status === 429 || status >= 500);
    /** Whether it is the request that must change. */
    this.isFinal = !this.needsKey && !this.isPassing;
  }
}

/** For a server that was started with a key. It is never put in the URL. */
export const credentials = { key: String(recalled("key") ?? "") };

/**
 * @param {string} route
 * @param {Fields} request
 * @param {AbortSignal} [signal]
 */
export async function send(route, request, signal) {
  const headers = new Headers({ "Content-Type": "application/json" });
  // A header holds bytes, one to a character.
  const key = String.fromCharCode(...new TextEncoder().encode(credentials.key));
  if (key) headers.set("Authorization", `Bearer ${key}`);
  const signals = AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(signal ? [signal] : [])]);
  const unanswered = () => Promise.reject(new Refusal({ detail: "The server did not answer." }));
  const options = { method: "POST", headers, body: JSON.stringify(request), signal: signals };
  const reply = await fetch(route, options).catch(unanswered);
  if (reply.ok) return reply.blob().catch(unanswered);
  const problem = await reply.json().catch(() => ({}));
  throw new Refusal({ detail: `The server answered ${reply.status}.`, ...problem, status: reply.status });
}

/**
 * @param {string} route
 * @param {Fields} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Fields>}
 */
export const ask = async (route, request, signal) => JSON.parse(await (await send(route, request, signal)).text());

/** For `catch`: gives `instead` where the request is at fault, and lets any other failure be tried again. */
export const ifRefused =
  /** @template T */
  (/** @type {T} */ instead) => (/** @type {unknown} */ error) =>
    error instanceof Refusal && error.isFinal ? instead : Promise.reject(error);
