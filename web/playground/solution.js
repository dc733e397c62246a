// The worked solution of the problem that is shown.

import { ask, inOrder } from "./api.js";
import { element, make, parsed, prose } from "./dom.js";
import { state, watch } from "./state.js";

/** @import { Fields } from "./api.js" */

const box = element("solution");
const turn = inOrder((error) => box.replaceChildren(make("p", { className: "hint" }, prose(error.message))));

/** A prime's glyph is raised already, and Chromium would raise it again as a superscript. */
function typeset(/** @type {string} */ mathml) {
  const math = parsed(mathml);
  for (const power of math.querySelectorAll("msup")) {
    if (/^[′″]$/.test(power.children[1].textContent ?? "")) power.replaceWith(...power.children);
  }
  return math;
}

/** @param {Fields} step */
function item({ title, text, lead, mathml, why }) {
  // A long formula scrolls, and the keyboard must be able to reach what scrolls.
  const formula = mathml
    ? [make("div", { className: "formula", tabIndex: 0, role: "group", ariaLabel: title }, typeset(mathml))]
    : [];
  const work = make("div", {}, make("h3", {}, title), make("p", {}, prose(mathml ? lead : text)), ...formula);
  return make("li", {}, work, make("p", { className: "why" }, prose(why ?? "")));
}

export function solve() {
  const { problem } = state;
  if (problem.learning_rate === undefined) return;
  turn(async (signal) => {
    const { steps, check } = await ask("/explain", { ...problem, mathml: true }, signal);
    return () => box.replaceChildren(make("ol", {}, ...[...steps, { title: "Check", ...check }].map(item)));
  });
}

export function setUpSolution() {
  let timer = 0;
  // It waits for the slider to rest, and leaves the line to the chart meanwhile.
  watch(
    () => [state.problem],
    () => {
      clearTimeout(timer);
      timer = window.setTimeout(solve, 200);
    },
  );
}
