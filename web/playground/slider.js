// The logarithmic slider, and the field beside it.

import { inOrder } from "./api.js";
import { element, fill, input, make, onTyped, spoken } from "./dom.js";
import { isAdaptive } from "./optimizers.js";
import { UNMARKED, rounded, scaleOf } from "./scale.js";
import { onRun } from "./stage.js";
import { allButRate, change, read, state, watch } from "./state.js";

const slider = input("slider");
const END = Number(slider.max);
/** A drag that comes within this many pixels of a fence lands on it. */
const PULL = 5;
const KEY_STEP = 10;

let scale = UNMARKED;
/** The rate as a number, which for a typed formula only the server knows. */
let current = 1;

const place = (/** @type {number} */ rate) =>
  Math.max(
    0,
    Math.min(END, (END * (Math.log(rate) - Math.log(scale.from))) / (Math.log(scale.to) - Math.log(scale.from))),
  );
const percent = (/** @type {number} */ along) => `${(100 * along) / END}%`;
const short = (/** @type {number} */ rate) =>
  rate < 1e-4 || rate >= 1e5 ? rounded(rate, 3).toExponential() : String(rounded(rate, 4));

/** A rate that is easy to read, with a digit more near a fence. */
function rateAt(/** @type {number} */ along) {
  const rate = Math.exp(Math.log(scale.from) + (along / END) * (Math.log(scale.to) - Math.log(scale.from)));
  return rounded(rate, scale.fences.some(({ value }) => Math.abs(rate / value - 1) < 0.1) ? 3 : 2);
}

const setRate = (/** @type {number | string} */ learning_rate) => change({ learning_rate });

/** Hides each label that would cover an earlier one or stick out, and the names of zones that are too narrow. */
function declutter() {
  const frame = element("scale").getBoundingClientRect();
  /** @type {DOMRect[]} */
  const kept = [];
  const labels = [...element("fences").querySelectorAll("button")].reverse();
  for (const label of [...labels, ...element("fences").querySelectorAll("span")]) {
    const box = label.getBoundingClientRect();
    const isClear =
      box.left >= frame.left - 8 &&
      box.right <= frame.right + 8 &&
      kept.every((other) => box.right <= other.left || other.right <= box.left);
    if (isClear) kept.push(box);
    else label.remove();
  }
  for (const zone of element("zones").children) if (zone.scrollWidth > zone.clientWidth) zone.textContent = "";
}

function drawMarks() {
  let left = 0;
  const zones = scale.zones.map(({ behavior, upTo }) => {
    const zone = make("div", {}, spoken(behavior));
    zone.dataset.behavior = behavior;
    Object.assign(zone.style, { left: percent(left), width: percent(place(upTo) - left) });
    left = place(upTo);
    return zone;
  });
  const at = (/** @type {HTMLElement} */ label, /** @type {number} */ rate) => {
    label.style.left = percent(place(rate));
    return label;
  };
  const isRoomy = slider.clientWidth > 560;
  const fences = scale.fences.map(({ value, rate, name }, rank) => {
    const number = typeof rate === "string" && rate.length < 8 ? rate : short(value);
    const className = rank === scale.fences.length - 1 ? "last" : "";
    const text = name && isRoomy ? `${name} = ${number}` : number;
    return at(
      make("button", { type: "button", className, title: "Land exactly here", onclick: () => setRate(rate) }, text),
      value,
    );
  });
  const decades = [];
  for (let power = Math.ceil(Math.log10(scale.from)); power <= Math.log10(scale.to); power++) {
    decades.push(at(make("span", { ariaHidden: "true" }, short(10 ** power)), 10 ** power));
  }
  element("zones").replaceChildren(...zones);
  element("fences").replaceChildren(...fences, ...decades);
  declutter();
}

/** Moves the thumb to a rate, and lengthens the scale if it lies beyond. */
function follow(/** @type {number} */ rate) {
  if (!(rate > 0 && rate < Infinity)) return;
  current = rate;
  if (rate < scale.from / 1.1 || rate > scale.to * 1.1) {
    scale = { ...scale, from: Math.min(scale.from, rate), to: Math.max(scale.to, rate) };
    drawMarks();
  }
  slider.value = String(place(rate));
}

/** Arrows stop on each fence that they come to, and the page keys go from fence to fence. */
function onKey(/** @type {KeyboardEvent} */ event) {
  const strides = {
    ArrowRight: KEY_STEP,
    ArrowUp: KEY_STEP,
    ArrowLeft: -KEY_STEP,
    ArrowDown: -KEY_STEP,
    PageUp: END / 4,
    PageDown: -END / 4,
  };
  const stride = new Map(Object.entries(strides)).get(event.key);
  if (!stride || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const goal = rateAt(Math.max(0, Math.min(END, place(current) + stride)));
  const passed = scale.fences.filter(({ value }) =>
    stride > 0 ? current < value && value <= goal : goal <= value && value < current,
  );
  setRate(passed.at(stride > 0 ? 0 : -1)?.rate ?? goal);
}

function showRate() {
  const rate = state.problem.learning_rate;
  fill(input("rate"), rate);
  slider.ariaValueText = String(rate);
  follow(scale.fences.find((fence) => fence.rate === rate)?.value ?? Number(rate));
}

/** @param {import("./scale.js").Scale} found */
function adopt(found) {
  scale = found;
  drawMarks();
  if (state.problem.learning_rate === undefined) setRate(scale.safe);
  follow(current);
}

// The chart's own request fails for the same reason, and says why.
const turn = inOrder(() => adopt(UNMARKED));

export function measure() {
  const { problem } = state;
  turn(async (signal) => {
    const found = await scaleOf(problem, isAdaptive(problem.optimizer), signal);
    // Another problem may have been opened since, and this one's safe rate would not suit it.
    return () => problem.loss === state.problem.loss && adopt(found);
  });
}

export function setUpSlider() {
  watch(() => [state.problem.learning_rate], showRate);
  watch(() => [...allButRate(), state.problem.learning_rate === undefined], measure);
  onRun((run) => {
    if (!run) return;
    slider.ariaValueText = `${state.problem.learning_rate}, ${spoken(run.verdict.behavior)}`;
    const isFormula = Number.isNaN(Number(state.problem.learning_rate));
    if (isFormula && scale.fences.every(({ rate }) => rate !== state.problem.learning_rate))
      follow(Number(run.problem.learning_rate));
  });
  slider.addEventListener("input", () => {
    const along = slider.valueAsNumber;
    const near = scale.fences.find(({ value }) => (Math.abs(place(value) - along) / END) * slider.clientWidth <= PULL);
    setRate(near?.rate ?? rateAt(along));
  });
  slider.addEventListener("keydown", onKey);
  onTyped(input("rate"), (text) => text && setRate(read(text)));
  new ResizeObserver(drawMarks).observe(slider);
}
