// Showing a refusal beside what caused it.

import { Refusal } from "./api.js";
import { element, input, make, prose } from "./dom.js";
import { state } from "./state.js";

/** Characters of a formula that are shown on each side of its fault. */
const CONTEXT = 40;
/** @type {Record<string, string>} */
const INPUTS = { learning_rate: "rate", steps: "steps", optimizer: "beta" };

export function clearErrors() {
  element("error").hidden = element("formula-error").hidden = true;
  document.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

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

/** @param {Error} error */
export function showError(error) {
  clearErrors();
  const { code, field, position } = error instanceof Refusal ? error : new Refusal({ detail: error.message });
  const { loss } = state.problem;
  const isInFormula = field === "loss" && typeof loss === "string" && !state.log;
  const box = element(isInFormula ? "formula-error" : "error");
  const pointer = isInFormula && position !== undefined ? [pointedAt(loss, position)] : [];
  box.replaceChildren(...pointer, prose(error.message));
  box.hidden = false;
  if (field.startsWith("start")) element("starts").dispatchEvent(new Event("refused"));
  const culprit = isInFormula ? "formula" : INPUTS[field.split(".")[0]];
  if (culprit) input(culprit).setAttribute("aria-invalid", "true");
  if (code === "unauthorized") element("key-field").hidden = false;
}
