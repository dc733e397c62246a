// What the server says about the state. The parts of the page read these, and keep no copy.

import { ask, ifRefused, send } from "./api.js";
import { element } from "./dom.js";
import { Query } from "./query.js";
import { mapRequest } from "./grid.js";
import { race } from "./race.js";
import { UNMARKED, rounded, scaleOf } from "./scale.js";
import { VIEWS, isNetwork, only, state, table } from "./state.js";

/** @import { Fields } from "./api.js" */
/** @typedef {{route: string, request: Fields}} Call */

/** The narrowest and the widest chart that the server draws. */
const WIDTHS = { least: 280, most: 2400 };
/** The sharpness is costly, and is measured at no more points than this. */
const NETWORK_POINTS = 81;

export const darkness = matchMedia("(prefers-color-scheme: dark)");
/** The room for the chart, in pixels. */
export const room = { width: element("chart").clientWidth };

/** The problem, once it is whole. */
export const posed = () =>
  state.log || state.carried || state.problem.learning_rate === undefined ? undefined : state.problem;

/** What the map spans at first. Momentum bears higher rates than the slider's. */
export function survey() {
  const { from, to } = scale.fresh ?? UNMARKED;
  return {
    from: rounded(from, 2),
    to: rounded(2 * to, 2),
    names: Object.keys(run.latest?.value.outcome.parameters ?? {}),
  };
}

/** The route and the request behind the chart. @returns {Call} */
export function shown() {
  if (state.log) return { route: "/diagnose", request: { ...state.log, log: state.file?.text } };
  const { route, chart, hasLoss, options } = VIEWS[state.view];
  if (state.view === "map") return { route, request: mapRequest(survey(), "fine") };
  const loss_scale = hasLoss ? (state.isLogarithmic ? "log" : "linear") : undefined;
  const request = { ...state.problem, ...only(state.options, options), chart, loss_scale };
  if (state.view === "compare")
    Object.assign(request, { runs: race(), chart: isNetwork() && !table()?.dataset ? "loss" : undefined });
  if (state.view === "path" && isNetwork()) request.chart = "loss";
  return { route, request };
}

/** The fields that make a call a picture. */
function look(/** @type {number} */ width) {
  const until = VIEWS[state.view].plays && !state.log ? state.until : undefined;
  const fitted = Math.floor(Math.max(WIDTHS.least, Math.min(width, WIDTHS.most)));
  return { format: "svg", width: fitted, caption: false, theme: darkness.matches ? "dark" : "light", until };
}

const widthOfOne = () => (VIEWS[state.view].hasLoss ? room.width : Math.min(room.width, 900));

/** The pictures of the view. A network in training has three, of which only the loss can be drawn for any table. */
function pictures() {
  if (!state.log && !posed()) return undefined;
  if (!state.log && state.view === "map" && (!scale.fresh || run.isPending)) return undefined;
  const { route, request } = shown();
  if (state.log || state.view !== "path" || !isNetwork()) {
    const first = !state.log && state.view === "map" ? mapRequest(survey(), "coarse") : request;
    return [{ route, request: { ...first, ...look(widthOfOne()) }, isOptional: false }];
  }
  const panel = look(room.width / (room.width >= 3 * WIDTHS.least ? 3 : room.width >= 2 * WIDTHS.least ? 2 : 1));
  return ["fit", "loss", "sharpness"].map((chart) => ({
    route,
    request: { ...request, ...panel, chart, verdict: false, max_points: chart === "loss" ? undefined : NETWORK_POINTS },
    isOptional: chart !== "loss",
  }));
}

const drawing = async (/** @type {Call} */ { route, request }, /** @type {AbortSignal} */ signal) =>
  (await send(route, request, signal)).text();

export const presets = new Query(
  () => ({}),
  (request, signal) => ask("/presets", request, signal),
);

/** A new loss's own start, for the names of its parameters. */
export const newcomer = new Query(
  () => state.carried && { loss: state.problem.loss, steps: 0, learning_rate: 1, verdict: false },
  (request, signal) => ask("/trajectory", request, signal),
);

/** The ends of the run, its outcome and its verdict. */
export const run = new Query(posed, (problem, signal) => ask("/trajectory", { ...problem, max_points: 2 }, signal));

export const scale = new Query(
  () =>
    state.log || state.carried ? undefined : /** @type {Fields} */ ({ ...state.problem, learning_rate: undefined }),
  scaleOf,
);

/** The markup of each picture. */
export const chart = new Query(pictures, async (calls, signal) => {
  const draw = (/** @type {Call & {isOptional: boolean}} */ call) =>
    call.isOptional ? drawing(call, signal).catch(ifRefused("")) : drawing(call, signal);
  return (await Promise.all(calls.map(draw))).filter(Boolean);
});

/** The map again with smaller cells, once the coarse one is there. */
export const finerMap = new Query(
  () =>
    state.view === "map" && !state.log && chart.fresh
      ? { ...mapRequest(survey(), "fine"), ...look(widthOfOne()) }
      : undefined,
  (request, signal) => drawing({ route: "/phase-map", request }, signal),
);
