// Run, pause and single step. Each frame is the server's chart, drawn up to a step.

import { button, write } from "./dom.js";
import { chart, run } from "./replies.js";
import { VIEWS, complete, state, update } from "./state.js";
import { watch } from "./store.js";

/** The run's last step. @returns {number} */
const last = (reply = run.latest?.value) =>
  (state.view === "compare" ? reply?.problem.steps : reply?.outcome.steps) ?? 0;

/** The playback at a step. Past the end it rests on the whole run. */
const at = (/** @type {number} */ step, /** @type {boolean} */ isPlaying) =>
  step < last() || step === 0 ? { until: step, isPlaying } : { until: undefined, isPlaying: false };

function goTo(/** @type {number} */ step, isPlaying = false) {
  update({ view: VIEWS[state.view].plays ? state.view : "path", ...at(step, isPlaying) });
}

function setUpPlaying() {
  let timer = 0;
  let asked = 0;
  watch(
    () => [state.until, state.isPlaying],
    () => (asked = performance.now()),
  );
  watch(
    () => (state.isPlaying && chart.fresh && run.fresh ? state.until : undefined),
    (step) => {
      clearTimeout(timer);
      if (step === undefined) return;
      // The first steps are the ones to watch; later ones come faster, and then several at a time.
      const pause = Math.max(60, (last() > 100 ? 200 : 520) * 0.87 ** step) - (performance.now() - asked);
      const stride = Math.ceil((step + 1) / (last() > 100 ? 12 : 25));
      timer = window.setTimeout(() => complete(at(step + stride, true)), pause);
    },
  );
}

export function setUpPlayer() {
  setUpPlaying();
  watch(
    () => `step ${Math.min((VIEWS[state.view].plays ? state.until : undefined) ?? last(), last())} of ${last()}`,
    (text) => write("counter", text),
  );
  watch(
    () => state.isPlaying,
    (isPlaying) => write("run", isPlaying ? "Pause" : "Run"),
  );
  button("run").onclick = () => (state.isPlaying ? update({ isPlaying: false }) : goTo(state.until ?? 0, true));
  button("step").onclick = () => goTo((state.until ?? 0) + 1);
  button("rewind").onclick = () => goTo(0);
}
