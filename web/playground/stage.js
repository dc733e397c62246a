// The server's chart, and the verdict under it.

import { button, element, parsed, prose, spoken, write } from "./dom.js";
import { chart, darkness, finerMap, newcomer, room, run } from "./replies.js";
import { VIEWS, change, state } from "./state.js";
import { refresh, watch } from "./store.js";
import { whyNoRate } from "./views.js";

const box = element("chart");

const pictures = () => (finerMap.fresh ? [finerMap.fresh] : (chart.latest?.value ?? []));

function showPictures(/** @type {string[]} */ markups) {
  const svgs = markups.map(parsed);
  for (const svg of svgs) {
    // As an element's child, the title would also pop up under the pointer.
    svg.setAttribute("aria-label", svg.querySelector("title")?.textContent ?? "");
    svg.querySelector("title")?.remove();
  }
  box.replaceChildren(...svgs);
}

/** The verdict on the slider's rate, where that rate has a bearing on the picture. */
const verdict = () => (state.log || whyNoRate() || run.error ? undefined : run.latest?.value.verdict);

function showWords() {
  const [svg, own] = [box.querySelector("svg"), VIEWS[state.view].judges ? verdict() : undefined];
  const [title, description] = [svg?.getAttribute("aria-label") ?? "", svg?.querySelector("desc")?.textContent ?? ""];
  write("behavior", spoken(verdict()?.behavior ?? ""));
  element("behavior").dataset.behavior = verdict()?.behavior ?? "";
  element("verdict").dataset.behavior = own?.behavior ?? "";
  // A log has no verdict, and the title of its chart is the diagnosis.
  write("summary", prose(state.log ? `${title}.` : (own?.summary ?? description)));
  write("advice", prose(state.log ? description : (own?.advice ?? "")));
}

/** @returns {number | undefined} */
function suggestion() {
  const { action, suggested_rate } = verdict() ?? {};
  return VIEWS[state.view].judges && ["raise_rate", "lower_rate"].includes(action)
    ? (suggested_rate ?? undefined)
    : undefined;
}

/** What is on show is faded while a reply is awaited, and more so once it is known to be out of date. */
function showFreshness(/** @type {{hasFailed: boolean, isFresh: boolean}} */ { hasFailed, isFresh }) {
  const stage = element("stage");
  if (hasFailed || isFresh) stage.classList.toggle("is-stale", hasFailed);
  stage.classList.toggle("is-waiting", !hasFailed && !isFresh);
}

export function setUpStage() {
  watch(pictures, showPictures);
  watch(() => [pictures(), verdict(), state.view], showWords);
  watch(suggestion, (rate) => Object.assign(button("suggested"), { hidden: !rate, textContent: `Use ${rate}` }));
  watch(
    () => ({
      hasFailed: Boolean(chart.error ?? run.error ?? newcomer.error),
      isFresh: Boolean(chart.fresh) && !run.isPending,
    }),
    showFreshness,
  );
  watch(
    () => !chart.fresh && !chart.error,
    (isBusy) => (box.ariaBusy = isBusy ? "true" : null),
  );
  watch(
    () => !run.fresh,
    (isOutdated) => (button("suggested").disabled = isOutdated),
  );
  button("suggested").onclick = () => {
    change({ learning_rate: suggestion() });
    element("slider").focus({ preventScroll: true });
  };
  darkness.addEventListener("change", refresh);
  new ResizeObserver(() => {
    room.width = box.clientWidth;
    refresh();
  }).observe(box);
}
