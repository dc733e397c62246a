// The form that states the problem: its formula, its start and its steps.

import { element, fill, input, make, onTyped, spoken, prose } from "./dom.js";
import { formulaOf } from "./presets.js";
import { onPoint, onRun } from "./stage.js";
import { EXTRAS, change, read, state, update, watch } from "./state.js";

/** @import { Fields } from "./api.js" */

const MOST_STARTS = 6;

/** The start as the server understood it, by name. @type {[string, number | string][]} */
let start = [];
/** The loss that those names belong to. @type {unknown} */
let startsLoss;

/** @param {[number, number | string][]} values Pairs of a parameter's place and its new value. */
function moveStart(values) {
  const moved = start.map(([name, value], place) => [name, new Map(values).get(place) ?? value]);
  const problem = { ...state.problem, start: moved.length === 1 ? moved[0][1] : Object.fromEntries(moved) };
  update({ problem, options: { ...state.options, at: undefined } });
}

function showStart(/** @type {Fields} */ run) {
  startsLoss = state.problem.loss;
  const before = start.map(([name]) => name).join("\n");
  start = Object.entries(run.series.parameters).map(([name, values]) => [name, values[0]]);
  if (start.map(([name]) => name).join("\n") !== before) {
    const fields = start.slice(0, MOST_STARTS).map(([name], place) => {
      const field = make("input", { autocomplete: "off" });
      onTyped(field, (text) => text && moveStart([[place, read(text)]]));
      return make("label", {}, `Start of ${name.slice(0, 40)}`, field);
    });
    element("starts").replaceChildren(...fields);
  }
  element("starts")
    .querySelectorAll("input")
    .forEach((field, place) => fill(field, start[place][1]));
}

/** A refused start comes with no names, and those on show may be another loss's, so one field takes it all. */
function askForStart() {
  if (startsLoss === state.problem.loss || element("starts").querySelector(".whole")) return;
  const field = make("input", { autocomplete: "off", placeholder: "such as 2, or 3, 1" });
  onTyped(field, (text) => text && change({ start: text.includes(",") ? text.split(",") : read(text) }));
  start = [];
  element("starts").replaceChildren(make("label", { className: "whole" }, "Start", field));
}

/** A formula's text, or a few words on a loss that is not one. */
function showLoss() {
  const [loss, field] = [state.problem.loss, input("formula")];
  const formula = state.log ? undefined : formulaOf(loss);
  fill(field, formula);
  field.placeholder = formula === undefined ? "from the data, or type one" : "such as x^2 + 10y^2";
}

/** What a lesson or a link has added to the run, each with a way to take it off. */
function showExtras() {
  const chips = EXTRAS.filter((name) => state.problem[name] !== undefined).map((name) => {
    const value = state.problem[name];
    const text = `${name}: ${spoken(String(typeof value === "object" ? Object.keys(value ?? {})[0] : value))}`;
    return make(
      "button",
      { type: "button", ariaLabel: `Remove ${text}`, onclick: () => change({ [name]: undefined }) },
      `${text} ×`,
    );
  });
  element("extras").replaceChildren(...chips);
}

export function setUpProblem() {
  element("problem").onsubmit = (event) => event.preventDefault();
  onTyped(input("formula"), (loss) => {
    if (!loss) return;
    // A start that names parameters, and batches of a table's rows, belong to the old loss.
    const { start: old, noise, ...rest } = state.problem;
    const kept = { start: typeof old === "object" ? undefined : old, noise: noise?.minibatch ? undefined : noise };
    const options = { ...state.options, at: undefined, claimed: undefined };
    update({ problem: { ...rest, ...kept, loss }, options, example: "", log: undefined, until: undefined });
  });
  onTyped(input("steps"), (text) => text && change({ steps: Number(text) }));
  onPoint(moveStart);
  element("starts").addEventListener("refused", askForStart);
  onRun((run) => {
    if (run) showStart(run);
    fill(input("steps"), run?.problem.steps);
    element("notes").replaceChildren(
      ...(run?.notes ?? []).map((/** @type {string} */ note) => make("li", {}, prose(note))),
    );
    showLoss();
  });
  watch(() => [state.problem.loss, state.log], showLoss);
  watch(() => EXTRAS.map((name) => state.problem[name]), showExtras);
}
