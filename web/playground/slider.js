// The logarithmic slider, and the field beside it.

import { element, input, make, spoken } from "./dom.js";
import { bind, read } from "./fields.js";
import { run, scale } from "./replies.js";
import { UNMARKED, rounded } from "./scale.js";
import { change, complete, state } from "./state.js";
import { watch } from "./store.js";
import { whyNoRate } from "./views.js";

const slider = input("slider");
const END = Number(slider.max);
/** A drag that comes within this many pixels of a fence lands on it. */
const PULL = 5;
const KEY_STEP = 10;

/** The last marks stay, faded, until the next have come, so that the slider holds still. */
const marks = () => scale.latest?.value ?? UNMARKED;

/** The rate as a number, which for a typed formula only the server knows. */
function current() {
  const rate = state.problem.learning_rate;
  const fence = marks().fences.find((fence) => fence.rate === rate);
  return fence?.value ?? (Number(rate) || Number(run.latest?.value.problem.learning_rate) || marks().safe);
}

/** Where a rate lies along the slider. One beyond the scale rests at its end. */
function place(/** @type {number} */ rate) {
  const [from, to] = [marks().from, marks().to].map(Math.log);
  return Math.max(0, Math.min(END, (END * (Math.log(rate) - from)) / (to - from))) || 0;
}

const percent = (/** @type {number} */ along) => `${(100 * along) / END}%`;
const short = (/** @type {number} */ rate) =>
  rate < 1e-4 || rate >= 1e5 ? rounded(rate, 3).toExponential() : String(rounded(rate, 4));

/** A rate that is easy to read, with a digit more near a fence. */
function rateAt(/** @type {number} */ along) {
  const rate = Math.exp(Math.log(marks().from) + (along / END) * (Math.log(marks().to) - Math.log(marks().from)));
  return rounded(rate, marks().fences.some(({ value }) => Math.abs(rate / value - 1) < 0.1) ? 3 : 2);
}

const setRate = (/** @type {number | string} */ learning_rate) => change({ learning_rate });

/** Lifts the name of a narrow zone above the bar, and leaves it out where it would cover another or stick out. */
function fitNames() {
  const frame = element("scale").getBoundingClientRect();
  /** @type {DOMRect[]} */
  const lifted = [];
  const zones = [...element("zones").children].sort((a, b) => b.clientWidth - a.clientWidth);
  for (const zone of zones) {
    const name = zone.children[0];
    if (name.clientWidth <= zone.clientWidth) continue;
    name.className = "lifted";
    const box = name.getBoundingClientRect();
    if (zone.clientWidth > 3 && isClear(box, frame, lifted)) lifted.push(box);
    else name.remove();
  }
}

const isClear = (/** @type {DOMRect} */ box, /** @type {DOMRect} */ frame, /** @type {DOMRect[]} */ others) =>
  box.left >= frame.left - 8 &&
  box.right <= frame.right + 8 &&
  others.every((other) => box.right <= other.left || other.right <= box.left);

/** Leaves out each label under the bar that would cover an earlier one, or stick out. */
function declutter() {
  const frame = element("scale").getBoundingClientRect();
  /** @type {DOMRect[]} */
  const kept = [];
  const labels = [...element("fences").querySelectorAll("button")].reverse();
  for (const label of [...labels, ...element("fences").querySelectorAll("span")]) {
    const box = label.getBoundingClientRect();
    if (isClear(box, frame, kept)) kept.push(box);
    else label.remove();
  }
}

function drawMarks() {
  let left = 0;
  const zones = marks().zones.map(({ behavior, upTo }) => {
    const zone = make("div", {}, make("span", {}, spoken(behavior)));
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
  const fences = marks().fences.map(({ value, rate, name }, rank) => {
    const number = typeof rate === "string" && rate.length < 8 ? rate : short(value);
    const className = rank === marks().fences.length - 1 ? "last" : "";
    const text = name && isRoomy ? `${name} = ${number}` : number;
    return at(
      make("button", { type: "button", className, title: "Land exactly here", onclick: () => setRate(rate) }, text),
      value,
    );
  });
  const decades = [];
  for (let power = Math.ceil(Math.log10(marks().from)); power <= Math.log10(marks().to); power++) {
    decades.push(at(make("span", { ariaHidden: "true" }, short(10 ** power)), 10 ** power));
  }
  element("zones").replaceChildren(...zones);
  element("fences").replaceChildren(...fences, ...decades);
  declutter();
  fitNames();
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
  const now = current();
  const goal = rateAt(Math.max(0, Math.min(END, place(now) + stride)));
  const passed = marks().fences.filter(({ value }) =>
    stride > 0 ? now < value && value <= goal : goal <= value && value < now,
  );
  setRate(passed.at(stride > 0 ? 0 : -1)?.rate ?? goal);
}

/** A control that has no bearing on the picture is switched off, and says why. */
function showBearing(/** @type {string} */ reason) {
  slider.disabled = input("rate").disabled = Boolean(reason);
  element("scale").inert = Boolean(reason);
  element("no-rate").textContent = reason;
}

export function setUpSlider() {
  watch(
    () => (state.problem.learning_rate === undefined ? scale.fresh?.safe : undefined),
    (safe) => safe && complete({ problem: { ...state.problem, learning_rate: safe } }),
  );
  watch(marks, drawMarks);
  watch(whyNoRate, showBearing);
  watch(
    () => Boolean(scale.fresh),
    (isFresh) => element("scale").classList.toggle("is-outdated", !isFresh),
  );
  watch(
    () => [place(current()), state.problem.learning_rate, run.fresh?.verdict.behavior],
    ([along, rate, behavior]) => {
      slider.value = String(along);
      slider.ariaValueText = behavior ? `${rate}, ${spoken(behavior)}` : String(rate);
    },
  );
  slider.addEventListener("input", () => {
    const along = slider.valueAsNumber;
    const near = marks().fences.find(
      ({ value }) => (Math.abs(place(value) - along) / END) * slider.clientWidth <= PULL,
    );
    setRate(near?.rate ?? rateAt(along));
  });
  slider.addEventListener("keydown", onKey);
  bind(
    input("rate"),
    () => state.problem.learning_rate,
    (text) => text && setRate(read(text)),
  );
  new ResizeObserver(drawMarks).observe(slider);
}
