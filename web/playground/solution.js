// The worked solution of the problem that is shown.

import { ask } from "./api.js";
import { element, make, parsed, prose } from "./dom.js";
import { Query } from "./query.js";
import { posed } from "./replies.js";
import { watch } from "./store.js";

/** @import { Fields } from "./api.js" */

const box = element("solution");

// It waits for the slider to rest, and leaves the line to the chart meanwhile.
const solution = new Query(posed, (problem, signal) => ask("/explain", { ...problem, mathml: true }, signal), 200);

/** A prime's glyph is raised already, and Chromium would raise it again as a superscript. */
function typeset(/** @type {string} */ mathml) {
  const math = parsed(mathml);
  for (const power of math.querySelectorAll("msup")) {
    if (/^[′″]$/.test(power.children[1].textContent ?? "")) power.replaceWith(...power.children);
  }
  return math;
}

/** @returns {Element[]} */
const terms = (/** @type {Element} */ row) =>
  [...row.children].flatMap((part) => (part.localName === "mrow" ? terms(part) : part));

/** A long vector is cut after its commas, so that it can wrap. */
function entries(/** @type {Element} */ math) {
  const all = terms(math);
  if (all.filter(({ textContent }) => textContent === ",").length < 2) return [math];
  const pieces = [math.cloneNode()];
  for (const term of all) {
    pieces[pieces.length - 1].appendChild(term);
    if (term.textContent === ",") pieces.push(math.cloneNode());
  }
  return pieces;
}

/** @param {Fields} step */
function item({ title, text, lead, mathml_lines, why }) {
  const line = (/** @type {string[]} */ pieces) =>
    make("div", { className: "line" }, ...pieces.map(typeset).flatMap(entries));
  // A piece that is still too long scrolls, and the keyboard must be able to reach what scrolls.
  const box = { className: "formula", tabIndex: 0, role: "group", ariaLabel: title };
  const formula = mathml_lines?.length ? [make("div", box, ...mathml_lines.map(line))] : [];
  const work = make("div", {}, make("h3", {}, title), make("p", {}, prose(formula.length ? lead : text)), ...formula);
  return make("li", {}, work, make("p", { className: "why" }, prose(why ?? "")));
}

function show(/** @type {{refusal?: string, reply?: Fields}} */ { refusal, reply }) {
  if (refusal) box.replaceChildren(make("p", { className: "hint" }, prose(refusal)));
  else if (reply)
    box.replaceChildren(make("ol", {}, ...[...reply.steps, { title: "Check", ...reply.check }].map(item)));
}

export function setUpSolution() {
  watch(() => ({ refusal: solution.refusal?.message, reply: solution.latest?.value }), show);
  watch(
    () => Boolean(solution.fresh ?? solution.refusal),
    (isFresh) => box.classList.toggle("is-outdated", !isFresh),
  );
}
