// Choosing an optimiser, and choosing several to compare.

import { element, fill, input, make, onTyped, select } from "./dom.js";
import { change, read, state, update, watch } from "./state.js";

/** @import { Fields } from "./api.js" */

const choices = [...select("optimizer").options];
const FIRST_RACE = ["gd", "momentum", "rmsprop", "adam"];

/** An optimiser is a name, or an object with its settings under its name. */
const nameOf = (/** @type {string | Fields | undefined} */ optimizer) =>
  typeof optimizer === "string" ? optimizer : (Object.keys(optimizer ?? {})[0] ?? "gd");

export const isAdaptive = (/** @type {string | Fields | undefined} */ optimizer) =>
  choices.some((choice) => choice.value === nameOf(optimizer) && "adaptive" in choice.dataset);

/** The runs of a comparison. The problem's own optimiser keeps its settings. */
export const race = (names = FIRST_RACE) =>
  choices
    .filter(({ value }) => names.includes(value))
    .map(({ value, text }) => ({
      label: text,
      optimizer: (value === nameOf(state.problem.optimizer) && state.problem.optimizer) || value,
    }));

function setUpRace() {
  const boxes = choices.map(({ value }) => make("input", { type: "checkbox", value }));
  element("racers").prepend(
    ...boxes.map((box, place) => make("label", { className: "check" }, box, choices[place].text)),
  );
  element("racers").addEventListener("change", ({ target }) => {
    const names = boxes.filter((box) => box.checked).map((box) => box.value);
    const runs = target === input("tune") || names.length === 0 ? state.options.runs : race(names);
    update({ options: { runs, tune: input("tune").checked } });
  });
  watch(
    () => [state.view, state.options],
    () => {
      element("racers").hidden = state.view !== "compare";
      const racing = [state.options.runs ?? []].flat().map((run) => nameOf(run?.optimizer ?? state.problem.optimizer));
      boxes.forEach((box) => (box.checked = racing.includes(box.value)));
      input("tune").checked = state.options.tune === true;
    },
  );
}

export function setUpOptimizers() {
  const [menu, beta] = [select("optimizer"), input("beta")];
  menu.onchange = () => change({ optimizer: menu.value === "gd" ? undefined : menu.value });
  onTyped(beta, (text) => change({ optimizer: text ? { [menu.value]: { beta: read(text) } } : menu.value }));
  watch(
    () => [state.problem.optimizer],
    () => {
      const name = nameOf(state.problem.optimizer);
      menu.value = name;
      element("beta-field").hidden = !["momentum", "nesterov"].includes(name);
      fill(beta, state.problem.optimizer?.[name]?.beta);
    },
  );
  setUpRace();
}
