// The form that states the problem: its formula and its steps.

import { element, input, make, prose } from "./dom.js";
import { bind, read } from "./fields.js";
import { formulaOf } from "./presets.js";
import { run } from "./replies.js";
import { namedStart } from "./start.js";
import { AT_REST, change, state, table } from "./state.js";
import { watch } from "./store.js";

/** The rate and the optimiser stay. What names the old loss's parameters, or its rows, goes. */
function setFormula(/** @type {string} */ loss) {
  const { noise } = state.problem;
  const carried = table() ? undefined : namedStart();
  const start = carried || table() ? undefined : state.problem.start;
  const options = { at: undefined, claimed: undefined, x: undefined, y: undefined, map: undefined };
  const fields = { loss, start, rate_scale: undefined, noise: noise?.minibatch ? undefined : noise };
  change(fields, { ...AT_REST, options, carried, example: "", log: undefined });
}

export function setUpProblem() {
  element("problem").onsubmit = (event) => event.preventDefault();
  bind(
    input("formula"),
    () => formulaOf(state.problem.loss),
    (loss) => loss && setFormula(loss),
  );
  bind(
    input("steps"),
    () => state.problem.steps,
    (text) => change({ steps: read(text) }),
  );
  watch(
    () =>
      table()?.model
        ? `the error of ${table()?.model}`
        : table()
          ? "from the data, or type one"
          : "such as x^2 + 10y^2",
    (hint) => (input("formula").placeholder = hint),
  );
  watch(
    () => state.view,
    (view) => (input("steps").placeholder = ["sweep", "zones"].includes(view) ? "1000" : "50"),
  );
  watch(
    () => /** @type {string[]} */ ((!run.error && !state.log && run.latest?.value.notes) || []),
    (notes) => element("notes").replaceChildren(...notes.map((note) => make("li", {}, prose(note)))),
  );
}
