// The tabs above the chart.

import { element, input } from "./dom.js";
import { bindCheck } from "./fields.js";
import { race } from "./race.js";
import { VIEWS, isNetwork, state, update } from "./state.js";
import { watch } from "./store.js";

/** Why the slider's rate has no bearing on the picture, if it has none. */
export function whyNoRate() {
  if (state.view === "compare") {
    if (state.options.tune === true) return "Each run has its own best rate here.";
    return race().every((run) => run?.learning_rate !== undefined || run?.line_search === "exact")
      ? "Each run of this example has its own rate."
      : "";
  }
  if (["sweep", "map"].includes(state.view)) return "This view tries many rates.";
  return VIEWS[state.view].judges ? "" : "This view is the same at any rate.";
}

function choose(/** @type {string} */ view) {
  const isNewSweep = view === "sweep" && state.options.learning_rates === undefined;
  const options = isNewSweep ? { ...state.options, curves: true } : state.options;
  update({ view, options, isPlaying: state.isPlaying && Boolean(VIEWS[view].plays) });
}

export function setUpViews() {
  const tabs = [...element("views").querySelectorAll("input")];
  for (const tab of tabs) tab.onchange = () => choose(tab.value);
  bindCheck(
    input("log"),
    () => state.isLogarithmic,
    (isLogarithmic) => update({ isLogarithmic }),
  );
  watch(
    () => state.view,
    (view) => {
      tabs.forEach((tab) => (tab.checked = tab.value === view));
      input("log").disabled = !VIEWS[view].hasLoss;
      element("racers").hidden = view !== "compare";
      element("map-controls").hidden = view !== "map";
    },
  );
  watch(isNetwork, (isSo) => (element("path-name").textContent = isSo ? "Training" : "Path and loss"));
}
