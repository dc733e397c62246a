// Run, pause and single step. Each frame is the server's chart, drawn up to a step.

import { button, element } from "./dom.js";
import { drawn, onRun } from "./stage.js";
import { VIEWS, state, update, watch } from "./state.js";

/** The run's last step. */
let last = 0;
/** The playback in progress. Each has a token of its own, so that a paused one stays paused. @type {object | undefined} */
let playing;

function showPlayer() {
  button("run").textContent = playing ? "Pause" : "Run";
  element("counter").textContent = `step ${Math.min(state.until ?? last, last)} of ${last}`;
}

function pause() {
  playing = undefined;
  showPlayer();
}

function goTo(/** @type {number} */ step) {
  const elsewhere = VIEWS[state.view].plays ? {} : { view: "path", options: {} };
  update({ ...elsewhere, until: step < last || step === 0 ? step : undefined });
}

export async function play() {
  const own = (playing = {});
  goTo(state.until ?? 0);
  showPlayer();
  for (;;) {
    const step = state.until ?? last;
    // The first steps are the ones to watch; later ones come faster, and then several at a time.
    await Promise.all([drawn(), new Promise((wake) => setTimeout(wake, Math.max(60, 520 * 0.87 ** step)))]);
    if (playing !== own) return;
    if (state.until === undefined || last === 0) return pause();
    goTo(step + Math.ceil((step + 1) / 25));
  }
}

export function setUpPlayer() {
  onRun((run) => {
    last = (state.view === "compare" ? run?.problem.steps : run?.outcome.steps) ?? 0;
    showPlayer();
  });
  watch(() => [state.problem.loss, state.example, state.log], pause);
  watch(
    () => [state.view],
    () => VIEWS[state.view].plays || pause(),
  );
  button("run").onclick = () => (playing ? pause() : play());
  button("step").onclick = () => {
    pause();
    goTo((state.until ?? 0) + 1);
  };
  button("rewind").onclick = () => {
    pause();
    goTo(0);
  };
}
