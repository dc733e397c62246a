// The one way to the screen: after any change, every watcher compares what it shows with what it should.

/** @type {(() => void)[]} */
const askers = [];
/** @type {(() => void)[]} */
const watchers = [];
let isRefreshing = false;
let isOutdated = false;

/**
 * Whether two values say the same. A field that is `undefined` counts as absent.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  const isData = (/** @type {any} */ value) => Array.isArray(value) || value?.constructor === Object;
  if (!isData(a) || a.constructor !== b?.constructor || a.length !== b.length) return false;
  return Object.keys({ ...a, ...b }).every((name) => same(a[name], b[name]));
}

/** Brings the requests, and then the screen, up to date. A watcher may itself change the state. */
export function refresh() {
  isOutdated = true;
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      askers.forEach((ask) => ask());
      watchers.every((show) => (show(), !isOutdated));
    }
  } finally {
    isRefreshing = false;
  }
}

/** Calls `ask` at each refresh, before any watcher. */
export const beforeWatchers = (/** @type {() => void} */ ask) => askers.push(ask);

/**
 * Calls `show` with what `pick` gives, at first and whenever that has changed.
 * @template T
 * @param {() => T} pick
 * @param {(picked: T) => void} show
 */
export function watch(pick, show) {
  /** @type {[T] | undefined} */
  let seen;
  watchers.push(() => {
    const now = pick();
    if (seen && same(now, seen[0])) return;
    seen = [now];
    show(now);
  });
}

/** What `remember` has kept in this tab. */
export function recalled(/** @type {string} */ name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value for the tab's life, and says whether it could: storage may be full, or forbidden. */
export function remember(/** @type {string} */ name, /** @type {unknown} */ value) {
  try {
    sessionStorage.removeItem(name);
    sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
