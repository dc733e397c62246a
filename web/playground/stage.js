// The server's chart, and the verdict under it.

import { ask, inOrder, send } from "./api.js";
import { element, parsed, spoken, prose } from "./dom.js";
import { clearErrors, showError } from "./errors.js";
import { VIEWS, shown, state, watch } from "./state.js";

/** @import { Fields } from "./api.js" */

const chart = element("chart");
const darkness = matchMedia("(prefers-color-scheme: dark)");
/** @type {((run: Fields | undefined) => void)[]} */
const listeners = [];
/** The latest run, and the problem that it belongs to. @type {{problem?: Fields, run?: Fields}} */
let known = {};
let drawing = Promise.resolve();
let drawnWidth = 0;

/** Calls `listener` with the ends of the run, its outcome and its verdict, each time a chart is shown. */
export const onRun = (/** @type {(run: Fields | undefined) => void} */ listener) => listeners.push(listener);

/** Settles when the latest chart has been shown, or has failed. */
export const drawn = () => drawing;

const turn = inOrder((error) => {
  chart.removeAttribute("aria-busy");
  chart.classList.add("is-stale");
  element("behavior").textContent = "";
  showError(error);
});

/**
 * @param {Element} svg
 * @param {Fields | undefined} verdict
 * @param {boolean} isAboutTheRate Whether the chart shows what the verdict describes.
 */
function present(svg, verdict, isAboutTheRate) {
  chart.replaceChildren(svg);
  chart.removeAttribute("aria-busy");
  chart.classList.remove("is-stale");
  const [chip, own] = [element("behavior"), isAboutTheRate ? verdict : undefined];
  chip.textContent = spoken(verdict?.behavior ?? "");
  chip.dataset.behavior = verdict?.behavior ?? "";
  element("verdict").dataset.behavior = own?.behavior ?? "";
  const [title, description] = ["title", "desc"].map((part) => svg.querySelector(part)?.textContent ?? "");
  // A log has no verdict, and the title of its chart is the diagnosis.
  const sentences = verdict
    ? { summary: own?.summary ?? description, advice: own?.advice }
    : { summary: `${title}.`, advice: description };
  for (const [id, sentence] of Object.entries(sentences)) {
    // A screen reader repeats whatever is written here, even if it is the same.
    const text = prose(sentence ?? "");
    if (element(id).textContent !== text) element(id).textContent = text;
  }
  // As an element's child, the title would also pop up under the pointer.
  svg.setAttribute("aria-label", title);
  svg.querySelector("title")?.remove();
}

export function draw() {
  const [{ route, request }, { problem, log }, view] = [shown(), state, VIEWS[state.view]];
  if (!log && problem.learning_rate === undefined) return;
  drawnWidth = chart.clientWidth;
  const width = Math.max(280, Math.min(drawnWidth, view.hasLoss ? 2400 : 900));
  const look = { format: "svg", width, caption: false, theme: darkness.matches ? "dark" : "light" };
  const until = view.plays && !log ? state.until : undefined;
  chart.setAttribute("aria-busy", "true");
  drawing = turn(async (signal) => {
    const picture = send(route, { ...request, ...look, until }, signal).then((reply) => reply.text());
    const ends = () =>
      known.problem === problem ? known.run : ask("/trajectory", { ...problem, max_points: 2 }, signal);
    const [markup, run] = await Promise.all([picture, log ? undefined : ends()]);
    return () => {
      known = run ? { problem, run } : {};
      clearErrors();
      present(parsed(markup), run?.verdict, Boolean(view.judges));
      listeners.forEach((listener) => listener(run));
    };
  });
}

/**
 * Calls `use` with the parameters under a click on a curve or on contours, as pairs of a place and a value.
 * @param {(point: [number, number][]) => void} use
 */
export function onPoint(use) {
  chart.addEventListener("click", ({ target, clientX, clientY }) => {
    if (!(target instanceof SVGElement) || !target.classList.contains("window")) return;
    const box = target.getBoundingClientRect();
    const shares = { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
    const spanned = Object.entries(shares).filter(([side]) => target.dataset[side]);
    use(
      spanned.map(([side, share]) => {
        const [place, from, to] = String(target.dataset[side]).split(" ").map(Number);
        // No more digits than a pixel can tell.
        const unit = 10 ** Math.floor(Math.log10(Math.abs(to / 100 - from / 100)));
        return [place, Number((Math.round(((1 - share) * from + share * to) / unit) * unit).toPrecision(14))];
      }),
    );
  });
}

export function setUpStage() {
  watch(() => Object.values(state), draw);
  darkness.addEventListener("change", draw);
  new ResizeObserver(() => chart.clientWidth !== drawnWidth && draw()).observe(chart);
}
