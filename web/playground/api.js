// Requests to the public API, and keeping their replies in order.

/** @typedef {Record<string, any>} Fields */

/** A request that the server turned down, or that never reached it. */
export class Refusal extends Error {
  /** @param {{detail: string, code?: string, field?: string | null, position?: number | null}} problem */
  constructor({ detail, code, field, position }) {
    super(detail);
    this.code = code;
    this.field = field ?? "";
    this.position = position ?? undefined;
  }
}

/** For a server that was started with one. It is never put in the URL. */
export const credentials = { key: "" };

/**
 * @param {string} route
 * @param {Fields} request
 * @param {AbortSignal} [signal]
 */
export async function send(route, request, signal) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (credentials.key) headers.set("Authorization", `Bearer ${credentials.key}`);
  const reply = await fetch(route, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(() => {
    throw new Refusal({ detail: "The server did not answer. Check that it is running, and try again." });
  });
  if (reply.ok) return reply;
  throw new Refusal(await reply.json().catch(() => ({ detail: `The server answered ${reply.status}.` })));
}

/**
 * @param {string} route
 * @param {Fields} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Fields>}
 */
export const ask = async (route, request, signal) => (await send(route, request, signal)).json();

/**
 * For one part of the page: a reply is shown only if no later one has been.
 *
 * Two requests stay in flight, the oldest and the newest. The oldest keeps the picture moving
 * during a drag on a slow line, and the newest never waits for it.
 * @param {(error: Error) => void} fail
 */
export function inOrder(fail) {
  /** @type {AbortController[]} */
  const flying = [];
  /** @param {(signal: AbortSignal) => Promise<() => void>} load Fetches, and returns how to show the result. */
  return async (load) => {
    const own = new AbortController();
    flying.splice(1, Infinity).forEach((overtaken) => overtaken.abort());
    flying.push(own);
    const show = await load(own.signal).catch((error) => () => flying.length === 0 && fail(error));
    if (own.signal.aborted) return;
    flying.splice(0, flying.indexOf(own) + 1).forEach((older) => older !== own && older.abort());
    show();
  };
}
