// What the slider is marked with: the zones and fences of the problem, as the server reports them.

import { ask, ifRefused } from "./api.js";
import { isAdaptive } from "./race.js";

/** @import { Fields } from "./api.js" */

/**
 * @typedef {object} Fence
 * @property {number} value
 * @property {number | string} rate What to send to land on it: a fraction, where the number would be rounded.
 * @property {string} name
 */

/**
 * @typedef {object} Scale
 * @property {number} from
 * @property {number} to
 * @property {{behavior: string, upTo: number}[]} zones
 * @property {Fence[]} fences
 * @property {number} safe A rate to begin with.
 */

/** With any of these, no closed form gives the zones. */
const SHAPING = ["schedule", "warmup", "guard", "noise", "clip", "line_search", "rate_scale", "precision"];

/** @type {Scale} */
export const UNMARKED = { from: 1e-4, to: 10, zones: [], fences: [], safe: 0.01 };

export const rounded = (/** @type {number} */ value, /** @type {number} */ figures) =>
  Number(value.toPrecision(figures));

/**
 * @param {number} value
 * @param {string} name
 * @param {string | null} [exact]
 * @returns {Fence}
 */
function fence(value, name, exact) {
  const isShort = rounded(value, 6) === value;
  return { value, name, rate: exact && !isShort ? exact : value };
}

/** A network's zones have been tried by the server. Training changes its sharpness, so they have no exact fences. */
function tried(/** @type {Fields} */ bound, /** @type {Scale} */ scale) {
  /** @type {Scale["zones"]} */
  const zones = bound.zones.map((/** @type {Fields} */ { behavior, up_to }) => ({ behavior, upTo: up_to ?? Infinity }));
  const ends = zones.map(({ upTo }) => upTo).filter(Number.isFinite);
  const from = Math.min(scale.from, ...ends.map((end) => end / 4));
  const to = Math.max(scale.to, ...ends.map((end) => end * 2));
  return { ...scale, from, to, zones, safe: bound.safe_rate ?? scale.safe };
}

/** Where no closed form gives the zones, a sweep shows them. */
async function observed(/** @type {Fields} */ problem, /** @type {Scale} */ scale, /** @type {AbortSignal} */ signal) {
  const learning_rates = { log: { from: scale.from, to: scale.to, count: problem.loss?.network ? 32 : 80 } };
  const { runs, recommended_rate } = await ask("/sweep", { ...problem, learning_rates }, signal);
  /** @type {Scale["zones"]} */
  const zones = [];
  for (const [place, { behavior, learning_rate }] of runs.entries()) {
    if (zones.at(-1)?.behavior === behavior) zones.pop();
    zones.push({ behavior, upTo: Math.sqrt(learning_rate) * Math.sqrt(runs[place + 1]?.learning_rate ?? Infinity) });
  }
  return { ...scale, zones, safe: rounded(recommended_rate ?? scale.safe, 2) };
}

/**
 * @param {Fields} given The problem.
 * @param {AbortSignal} signal
 * @returns {Promise<Scale>}
 */
export async function scaleOf(given, signal) {
  const problem = { ...given, learning_rate: undefined, steps: given.steps ?? 50 };
  // If the problem is at fault, the run's own request says why.
  /** @type {Fields} */
  const bound = isAdaptive(given.optimizer) ? {} : await ask("/stability-bound", problem, signal).catch(ifRefused({}));
  // From a steep start, the rates that work can lie far below either limit.
  const limits = [bound.critical_rate, bound.observed_critical_rate, 2 * bound.safe_rate].filter(
    (rate) => rate > 1e-300 && rate < 1e300,
  );
  const [lowest, highest] = [Math.min(...limits), Math.max(...limits)];
  const reach = bound.scope === "sufficient" ? 100 : 3;
  const scale = limits.length
    ? { ...UNMARKED, from: lowest / 200, to: highest * reach, safe: rounded(lowest / 2, 2) }
    : UNMARKED;
  if (bound.scope === "start" && bound.zones) return tried(bound, scale);
  if (bound.scope !== "global" || !bound.zones || SHAPING.some((name) => given[name])) {
    const fences = bound.critical_rate
      ? [fence(bound.critical_rate, bound.best_rate ? "2/λ" : "", bound.exact?.critical_rate)]
      : [];
    return observed(problem, { ...scale, fences }, signal).catch(ifRefused({ ...scale, fences }));
  }
  /** @type {{behavior: string, up_to: number | null, exact: string | null}[]} */
  const zones = bound.zones;
  const names = bound.best_rate ? ["", "1/λ", "2/λ"] : [];
  return {
    ...scale,
    zones: zones.map(({ behavior, up_to }) => ({ behavior, upTo: up_to ?? Infinity })),
    fences: zones.flatMap(({ up_to, exact }, place) => (up_to ? [fence(up_to, names[place] ?? "", exact)] : [])),
  };
}
