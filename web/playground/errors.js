// Showing a refusal beside what caused it.

import { element, make, prose } from "./dom.js";
import { chart, newcomer, run } from "./replies.js";
import { state } from "./state.js";
import { watch } from "./store.js";

/** @import { Refusal } from "./api.js" */

/** Characters of a formula that are shown on each side of its fault. */
const CONTEXT = 40;

/**
 * The formula with one character marked. The server counts characters, not UTF-16 units.
 * @param {string} formula
 * @param {number} position
 */
function pointedAt(formula, position) {
  const characters = [...formula];
  const before = characters.slice(Math.max(0, position - CONTEXT), position).join("");
  const after = characters.slice(position + 1, position + 1 + CONTEXT).join("");
  return make("code", {}, before, make("mark", {}, characters[position] ?? "\u00a0"), after);
}

/** The controls for the field at fault, and for those that the message gives as the cure. */
function controlsFor(/** @type {Refusal} */ { field, message }) {
  const controls = [...document.querySelectorAll("[data-field]")].filter((control) => control instanceof HTMLElement);
  const isNamed = (/** @type {string} */ name) =>
    name === "loss" ? field === name : field.split(/\W/).includes(name) || message.includes(`\`${name}\``);
  return controls.filter(({ dataset }) => isNamed(dataset.field ?? ""));
}

function show(/** @type {Refusal | undefined} */ refusal) {
  element("error").hidden = element("formula-error").hidden = true;
  document.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
  if (!refusal) return;
  const { loss } = state.problem;
  const isInFormula = refusal.field === "loss" && typeof loss === "string" && !state.log;
  const box = element(isInFormula ? "formula-error" : "error");
  const pointer = isInFormula && refusal.position !== undefined ? [pointedAt(loss, refusal.position)] : [];
  box.replaceChildren(...pointer, prose(refusal.message));
  box.hidden = false;
  for (const control of controlsFor(refusal)) {
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
  }
}

export const setUpErrors = () => watch(() => newcomer.refusal ?? run.refusal ?? chart.refusal, show);
