// A walk through the four regimes, on the presets of the third lesson.

import { button, element } from "./dom.js";
import { openPreset } from "./presets.js";
import { presets } from "./replies.js";
import { AT_REST, scene, state, update } from "./state.js";
import { watch } from "./store.js";

const STOPS = [
  {
    preset: "too_small",
    behavior: "tiny",
    title: "Too small",
    text: "Every step goes the right way, but covers only 3% of the distance that is left. The loss sinks in a long, shallow line. At a rate this low it must fall at every step: if it does not, look for a bug.",
  },
  {
    preset: "about_right",
    behavior: "sweet_spot",
    title: "About right",
    text: "Now each step covers 60% of what is left. The steps shorten by themselves, because the slope flattens near the bottom. A loss that drops steeply and then levels off is the curve to hope for.",
  },
  {
    preset: "too_large",
    behavior: "overshoot",
    title: "Too large",
    text: "Each step jumps over the minimum and lands on the other wall, a little lower. The loss still falls smoothly, so its curve hides the zig-zag. Open the Parameters tab to see it plainly.",
  },
  {
    preset: "far_too_large",
    behavior: "divergent",
    title: "Far too large",
    text: "Past the fence at 2/λ, where λ is the bowl’s curvature, each jump lands higher than it began. The slope is steeper there, so the next is longer still. Drag the slider back onto the fence, and the run bounces for ever.",
  },
];

/** The tour's stop, for as long as its example is the one on show. */
const stopOnShow = () =>
  state.tour && state.example === STOPS[state.tour.place].preset ? state.tour.place : undefined;

function visit(/** @type {number} */ place) {
  if (!STOPS[place]) return leave();
  const before = (stopOnShow() !== undefined && state.tour?.before) || scene();
  const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  openPreset(STOPS[place].preset, { tour: { place, before }, ...(moves ? { until: 0, isPlaying: true } : {}) });
  if (place === 0) button("tour-next").focus({ preventScroll: true });
  // On a small screen the chart would otherwise play out of sight.
  if (element("chart").getBoundingClientRect().top + 320 > innerHeight) element("stage").scrollIntoView();
}

/** Brings back what was there before the tour. */
function leave() {
  update({ ...state.tour?.before, ...AT_REST });
  element("slider").focus();
}

function show(/** @type {number | undefined} */ place) {
  element("tour").hidden = place === undefined;
  if (place === undefined) return;
  element("tour").dataset.behavior = STOPS[place].behavior;
  element("tour-title").textContent = `${place + 1} of ${STOPS.length}: ${STOPS[place].title}`;
  element("tour-text").textContent = STOPS[place].text;
  button("tour-back").disabled = place === 0;
  button("tour-next").textContent = place === STOPS.length - 1 ? "Done" : "Next";
}

export function setUpTour() {
  button("tour-start").onclick = () => visit(0);
  button("tour-next").onclick = () => visit((stopOnShow() ?? 0) + 1);
  button("tour-back").onclick = () => visit((stopOnShow() ?? 1) - 1);
  button("tour-close").onclick = leave;
  watch(stopOnShow, show);
  watch(
    () => Boolean(presets.fresh),
    (isReady) => (button("tour-start").disabled = !isReady),
  );
}
