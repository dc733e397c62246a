// The optimisers, and the runs in which they are compared.

import { select } from "./dom.js";
import { nameOf, only, state } from "./state.js";

/** @import { Fields } from "./api.js" */

export const CHOICES = [...select("optimizer").options];
const FIRST_RACE = ["gd", "momentum", "rmsprop", "adam"];

export const optimizerName = (optimizer = state.problem.optimizer) => nameOf(optimizer) ?? "gd";

/** @returns {Fields} */
export const optimizerSettings = () => state.problem.optimizer?.[optimizerName()] ?? {};

const described = (/** @type {string} */ name) => CHOICES.find(({ value }) => value === name)?.dataset ?? {};

export const isAdaptive = (/** @type {unknown} */ optimizer) => "adaptive" in described(nameOf(optimizer) ?? "gd");

/** Those of an optimiser's settings that the page has a control for. */
export const settingsOf = (/** @type {string} */ name) => described(name).settings?.split(" ") ?? [];

/** An optimiser with as many of the present settings as it takes, and some more. */
export function optimizerFor(/** @type {string} */ name, /** @type {Fields} */ more = {}) {
  const kept = name === optimizerName() ? optimizerSettings() : only(optimizerSettings(), settingsOf(name));
  const settings = { ...kept, ...more };
  return Object.values(settings).some((value) => value !== undefined) ? { [name]: settings } : name;
}

/** The runs of a comparison: an example's own, or one for each chosen optimiser. @returns {Fields[]} */
export function race() {
  const names = [state.options.racers ?? [...FIRST_RACE, optimizerName()]].flat();
  const chosen = CHOICES.filter(({ value }) => names.includes(value));
  return [
    state.options.runs ?? chosen.map(({ value, text }) => ({ label: text, optimizer: optimizerFor(value) })),
  ].flat();
}
