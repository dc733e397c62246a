// What the slider is marked with: the zones and fences of the problem, as the server reports them.

import { ask } from "./api.js";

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

/** Where no closed form gives the zones, a sweep shows them. */
async function observed(/** @type {Fields} */ problem, /** @type {Scale} */ scale, /** @type {AbortSignal} */ signal) {
  const learning_rates = { log: { from: scale.from, to: scale.to, count: 80 } };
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
 * @param {boolean} isAdaptive Whether its optimiser has no critical rate.
 * @param {AbortSignal} signal
 * @returns {Promise<Scale>}
 */
export async function scaleOf(given, isAdaptive, signal) {
  const problem = { ...given, learning_rate: undefined, steps: given.steps ?? 50 };
  const bound = isAdaptive ? {} : await ask("/stability-bound", problem, signal);
  const limits = [bound.critical_rate, bound.observed_critical_rate].filter((rate) => rate > 1e-300 && rate < 1e300);
  const [lowest, highest] = [Math.min(...limits), Math.max(...limits)];
  const reach = bound.scope === "sufficient" ? 100 : 3;
  const scale = limits.length
    ? { ...UNMARKED, from: lowest / 200, to: highest * reach, safe: rounded(lowest / 2, 2) }
    : UNMARKED;
  if (bound.scope !== "global" || !bound.zones || given.schedule || given.guard || given.noise) {
    const fences = bound.critical_rate
      ? [fence(bound.critical_rate, bound.best_rate ? "2/λ" : "", bound.exact?.critical_rate)]
      : [];
    return observed(problem, { ...scale, fences }, signal).catch(() => ({ ...scale, fences }));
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
