// What the page shows, and the ways to change it.

import { refresh } from "./store.js";

/** @import { Fields } from "./api.js" */
/** @import { TextFile } from "./files.js" */

/**
 * What Back brings back.
 * @typedef {object} Scene
 * @property {Fields} problem The fields that every route takes.
 * @property {string} view A key of `VIEWS`.
 * @property {Fields} options The fields of all the views, so that each is found as it was left.
 * @property {boolean} isLogarithmic Whether the loss gets a logarithmic axis.
 * @property {string} example The preset that the problem came from, if any.
 * @property {TextFile | undefined} file The last file that was given.
 * @property {Fields | undefined} log If the file is shown as a training log, in front of the problem: how to read it.
 * @property {Fields | undefined} carried The last loss's start by name, until the new loss's names are known.
 * @property {{place: number, before: Scene} | undefined} tour
 */

/** @typedef {{until: number | undefined, isPlaying: boolean}} Playback `until` is the last step drawn, if not all are. */

/** @type {Record<string, {route: string, options: string[], chart?: string, plays?: boolean, hasLoss?: boolean, judges?: boolean}>} */
export const VIEWS = {
  path: { route: "/trajectory", options: [], plays: true, hasLoss: true, judges: true },
  parameters: { route: "/trajectory", options: [], chart: "parameters", plays: true, judges: true },
  zones: { route: "/classify", options: [], judges: true },
  sweep: { route: "/sweep", options: ["learning_rates", "curves"] },
  compare: { route: "/compare", options: ["runs", "tune"], plays: true, hasLoss: true },
  map: { route: "/phase-map", options: [] },
  landscape: { route: "/landscape", options: ["x", "y"] },
  gradient: { route: "/gradient", options: ["at", "claimed"] },
};

/** The fields that shape a run and have no control of their own. */
export const EXTRAS = ["convention", "guard", "noise", "stop", "rate_scale", "line_search", "precision"];
const CONTROLLED = ["loss", "start", "learning_rate", "steps", "optimizer", "schedule", "warmup", "clip", "seed"];
const PROBLEM_FIELDS = [...CONTROLLED, "max_points", ...EXTRAS];
const OPTION_FIELDS = [...Object.values(VIEWS).flatMap(({ options }) => options), "racers", "map"];
/** The kinds of loss that are fitted to a table. */
const MODELS = ["least_squares", "logistic", "fit", "network"];

/** @type {Scene} */
export const FIRST = {
  problem: { loss: "w^2", start: 1, learning_rate: 0.85, steps: 15 },
  view: "path",
  options: {},
  isLogarithmic: false,
  example: "",
  file: undefined,
  log: undefined,
  carried: undefined,
  tour: undefined,
};
/** @type {Playback} */
export const AT_REST = { until: undefined, isPlaying: false };

/** @type {Scene & Playback} */
export const state = { ...FIRST, ...AT_REST };

/** Whether the change being shown is the user's own, and so one that Back should undo. */
export let isDeliberate = false;

export const only = (/** @type {Fields} */ fields, /** @type {string[]} */ names) =>
  Object.fromEntries(Object.entries(fields).filter(([name, value]) => names.includes(name) && value !== undefined));

export const scene = () => /** @type {Scene} */ ({ ...FIRST, ...only(state, Object.keys(FIRST)) });

/** A change that the user has made. @param {Partial<Scene & Playback>} changes */
export function update(changes) {
  isDeliberate = true;
  complete(changes);
  isDeliberate = false;
}

/** A change that the page makes by itself. @param {Partial<Scene & Playback>} changes */
export function complete(changes) {
  Object.assign(state, changes);
  refresh();
}

/**
 * Changes some fields of the problem; `undefined` removes one.
 * @param {Fields} fields
 * @param {Partial<Scene & Playback>} [rest]
 */
export function change(fields, rest = {}) {
  const options = { ...state.options, ...rest.options };
  // An example's own runs would overrule the change, or be mislabelled by it.
  const names = Object.keys(fields).filter((name) => name !== "learning_rate");
  if ([options.runs].flat().some((run) => names.some((name) => run?.[name] !== undefined))) delete options.runs;
  update({ ...rest, problem: { ...state.problem, ...fields }, options });
}

export const changeOptions = (/** @type {Fields} */ fields) => update({ options: { ...state.options, ...fields } });

/** The scene for the fields of a request. @returns {Scene} */
export const sceneOf = (/** @type {Fields} */ request) => ({
  ...FIRST,
  problem: only(request, PROBLEM_FIELDS),
  options: only(request, OPTION_FIELDS),
});

/** Shows another problem. */
export const open = (/** @type {Fields} */ request, /** @type {Partial<Scene & Playback>} */ rest = {}) =>
  update({ ...sceneOf(request), ...AT_REST, file: state.file, ...rest });

/** The kind of the problem's model, if it is fitted to a table. */
export const model = () => MODELS.find((name) => state.problem.loss?.[name]);

/** That model's table and settings. @returns {Fields | undefined} */
export const table = () => state.problem.loss?.[model() ?? ""];

export const isNetwork = () => model() === "network";

/** Something that may have settings is a name, or an object with them under its name. */
export const nameOf = (/** @type {unknown} */ value) =>
  typeof value === "string" ? value : Object.keys(value ?? {}).at(0);
