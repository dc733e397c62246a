// What the page shows, and its copy in the URL.

/** @import { Fields } from "./api.js" */

/**
 * @typedef {object} State
 * @property {Fields} problem The fields that every route takes.
 * @property {string} view A key of `VIEWS`.
 * @property {Fields} options The fields that only the view's route takes.
 * @property {boolean} isLogarithmic Whether the loss gets a logarithmic axis.
 * @property {string} example The preset that the problem came from, if any.
 * @property {{name: string, text: string} | undefined} log A training log, shown in place of the problem.
 * @property {number | undefined} until The last step drawn, if not all are.
 */

/** @type {Record<string, {route: string, chart?: string, plays?: boolean, hasLoss?: boolean, judges?: boolean}>} */
export const VIEWS = {
  path: { route: "/trajectory", plays: true, hasLoss: true, judges: true },
  parameters: { route: "/trajectory", chart: "parameters", plays: true, judges: true },
  zones: { route: "/classify", judges: true },
  sweep: { route: "/sweep" },
  compare: { route: "/compare", plays: true, hasLoss: true },
  landscape: { route: "/landscape" },
  gradient: { route: "/gradient" },
};

/** The fields that shape a run and have no control of their own. */
export const EXTRAS = ["convention", "schedule", "guard", "noise", "seed", "stop"];
const PROBLEM_FIELDS = ["loss", "start", "learning_rate", "steps", "optimizer", "max_points", ...EXTRAS];
const OPTION_FIELDS = ["runs", "tune", "learning_rates", "curves", "at", "claimed", "x", "y"];
/** Chat and mail programs cut longer links. */
const LONGEST_LINK = 16000;

/** @type {State} */
const FIRST = {
  problem: { loss: "w^2", start: 1, learning_rate: 0.85, steps: 15 },
  view: "path",
  options: {},
  isLogarithmic: false,
  example: "",
  log: undefined,
  until: undefined,
};

/** @type {State} */
export const state = { ...FIRST };

/** @type {(() => void)[]} */
const listeners = [];
let saving = 0;

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener());
  // Browsers limit how often the URL may change.
  clearTimeout(saving);
  saving = window.setTimeout(() => history.replaceState(null, "", link().url), 200);
}

/** Changes some fields of the problem; `undefined` removes one. */
export function change(/** @type {Fields} */ fields) {
  const isSameExample = Object.keys(fields).every((name) => name !== "loss");
  update({ problem: { ...state.problem, ...fields }, example: isSameExample ? state.example : "" });
}

/** Shows another problem, from the fields of a request. */
export function open(/** @type {Fields} */ request, /** @type {Partial<State>} */ rest = {}) {
  const only = (/** @type {string[]} */ names) =>
    Object.fromEntries(Object.entries(request).filter(([name]) => names.includes(name)));
  update({ ...FIRST, problem: only(PROBLEM_FIELDS), options: only(OPTION_FIELDS), ...rest });
}

/**
 * Calls `react` whenever one of the values that `pick` lists has changed.
 * @param {() => unknown[]} pick
 * @param {() => void} react
 */
export function watch(pick, react) {
  /** @type {unknown[] | undefined} */
  let seen;
  listeners.push(() => {
    const now = pick();
    if (seen && now.every((value, place) => value === seen?.[place])) return;
    seen = now;
    react();
  });
}

/** The problem's fields but its rate, for `watch`. */
export const allButRate = () =>
  PROBLEM_FIELDS.filter((name) => name !== "learning_rate").map((name) => state.problem[name]);

/** JSON where it parses as JSON, and otherwise text, as in the API's own queries. */
export function read(/** @type {string} */ text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A link to what is shown. A large file stays out of it, and then the link is not whole. */
export function link() {
  const { problem, options, view, example, isLogarithmic } = state;
  const page = location.origin + location.pathname;
  const fields = { ...problem, ...options, view, example: example || undefined, log: isLogarithmic || undefined };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const isPlain = (/** @type {unknown} */ value) => typeof value === "string" && read(value) === value;
  const written = given.map(([name, value]) => [name, isPlain(value) ? String(value) : JSON.stringify(value)]);
  const url = `${page}#${new URLSearchParams(written)}`;
  const isWhole = !state.log && url.length <= LONGEST_LINK;
  return { url: isWhole ? url : page, isWhole };
}

/** Shows what the URL describes. */
export function restore() {
  const given = [...new URLSearchParams(location.hash.slice(1))].map(([name, text]) => [name, read(text)]);
  const { view, example, log, ...request } = Object.fromEntries(given);
  open(request.loss ? request : { ...FIRST.problem, ...request }, {
    view: Object.hasOwn(VIEWS, String(view)) ? String(view) : FIRST.view,
    example: String(example ?? ""),
    isLogarithmic: log === true,
  });
}

/** The route and the request behind the chart. */
export function shown() {
  if (state.log) return { route: "/diagnose", request: { log: state.log.text } };
  const { route, chart, hasLoss } = VIEWS[state.view];
  const loss_scale = hasLoss ? (state.isLogarithmic ? "log" : "linear") : undefined;
  return { route, request: { ...state.problem, ...state.options, chart, loss_scale } };
}
