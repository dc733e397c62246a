// A walk through the four regimes, on the presets of the third lesson.

import { button, element } from "./dom.js";
import { play } from "./player.js";
import { openPreset } from "./presets.js";
import { state, watch } from "./state.js";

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

let place = 0;

function visit(/** @type {number} */ next) {
  const stop = STOPS[next];
  if (!stop) return leave();
  place = next;
  openPreset(stop.preset);
  Object.assign(element("tour"), { hidden: false }).dataset.behavior = stop.behavior;
  element("tour-title").textContent = `${place + 1} of ${STOPS.length}: ${stop.title}`;
  element("tour-text").textContent = stop.text;
  button("tour-back").disabled = place === 0;
  button("tour-next").textContent = place === STOPS.length - 1 ? "Done" : "Next";
  if (place === 0) button("tour-next").focus();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
}

function leave() {
  element("tour").hidden = true;
  element("slider").focus();
}

export function setUpTour() {
  button("tour-start").onclick = () => visit(0);
  button("tour-next").onclick = () => visit(place + 1);
  button("tour-back").onclick = () => visit(place - 1);
  button("tour-close").onclick = leave;
  watch(
    () => [state.example],
    () => (element("tour").hidden ||= state.example !== STOPS[place].preset),
  );
}
