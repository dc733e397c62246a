// The tabs above the chart.

import { element, input } from "./dom.js";
import { race } from "./optimizers.js";
import { VIEWS, state, update, watch } from "./state.js";

/** The fields that a view's route needs beside the problem. */
function optionsFor(/** @type {string} */ view) {
  if (view === "compare") return { runs: race(), tune: false };
  return view === "sweep" ? { curves: true } : {};
}

export function setUpViews() {
  const tabs = [...element("views").querySelectorAll("input")];
  for (const tab of tabs) tab.onchange = () => update({ view: tab.value, options: optionsFor(tab.value) });
  input("log").onchange = () => update({ isLogarithmic: input("log").checked });
  watch(
    () => [state.view, state.isLogarithmic],
    () => {
      tabs.forEach((tab) => (tab.checked = tab.value === state.view));
      input("log").checked = state.isLogarithmic;
      element("log-choice").hidden = !VIEWS[state.view].hasLoss;
    },
  );
}
