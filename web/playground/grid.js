// The grid of runs behind the Map tab.

import { optimizerFor, optimizerName } from "./race.js";
import { isNetwork, state, table } from "./state.js";

/** @import { Fields } from "./api.js" */
/** @typedef {{vary: string, from: number, to: number, scale: string}} Span */
/** @typedef {{from: number, to: number, names: string[]}} Survey The slider's rates, and the parameters. */

/** A map's rows. It has half as many columns again. */
const ROWS = { coarse: 20, fine: 100 };
/** A network's runs cost far more, so its fine map has about this many products of a row and a parameter. */
const NETWORK_WORK = 2e9;
/** Each optimiser's momentum, by its name in the API. Plain descent is momentum with none. @type {Record<string, string>} */
const BETAS = {
  gd: "beta",
  momentum: "beta",
  nesterov: "beta",
  rmsprop: "decay",
  adadelta: "decay",
  adam: "beta1",
  adamw: "beta1",
  lion: "beta1",
};

/** What the rate can be drawn against, for parameters with these names. @returns {(Span & {label: string})[]} */
export function axes(/** @type {string[]} */ names) {
  const beta = BETAS[optimizerName()];
  const label = { beta: "momentum β", beta1: "β₁", decay: "the decay ρ" }[beta] ?? "";
  const layers = Array.from({ length: [table()?.hidden ?? []].flat().length + 1 }, (_, place) => `layer${place + 1}`);
  const factors = (isNetwork() ? layers : names.slice(0, 6)).map((name) => ({
    label: `the factor on ${isNetwork() ? name.replace("layer", "layer ") : name}’s rate`,
    vary: `rate_scale.${name}`,
    from: 0.01,
    to: 100,
    scale: "log",
  }));
  return [...(beta ? [{ label, vary: beta, from: 0, to: 0.99, scale: "linear" }] : []), ...factors];
}

function rowsOfMap(/** @type {Survey} */ { names }, /** @type {"coarse" | "fine"} */ detail) {
  if (!isNetwork()) return ROWS[detail];
  const { rows, y, csv } = table() ?? {};
  const count = rows ?? y?.length ?? csv?.split("\n").length ?? 200;
  const cells = NETWORK_WORK / ((state.problem.steps ?? 50) * (count + 32) * (names.length + 10));
  const fine = Math.max(24, Math.min(ROWS.fine, 2 * Math.round(Math.sqrt(cells / 6))));
  return detail === "fine" ? fine : Math.min(ROWS.coarse, 2 * Math.round(fine / 6));
}

/**
 * The request for the map, as far as it has been zoomed.
 * @param {Survey} survey
 * @param {"coarse" | "fine"} detail
 * @returns {Fields}
 */
export function mapRequest(survey, detail) {
  const offered = axes(survey.names);
  const chosen = offered.find(({ vary }) => vary === state.options.map?.vary);
  const zoom = chosen ? state.options.map : {};
  const { vary, scale, from, to } = chosen ?? offered[0] ?? {};
  const rows = rowsOfMap(survey, detail);
  const needsMomentum = vary === "beta" && optimizerName() === "gd";
  return {
    ...state.problem,
    learning_rate: undefined,
    steps: state.problem.steps ?? 50,
    optimizer: needsMomentum ? optimizerFor("momentum") : state.problem.optimizer,
    x: { vary: "learning_rate", scale: "log", from: survey.from, to: survey.to, ...zoom.x, count: 1.5 * rows },
    y: { vary, scale, from, to, ...zoom.y, count: rows },
  };
}
