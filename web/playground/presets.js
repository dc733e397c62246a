// The server's lessons and named losses, as a menu.

import { make, select, spoken } from "./dom.js";
import { presets } from "./replies.js";
import { VIEWS, open, state } from "./state.js";
import { same, watch } from "./store.js";

/** @import { Fields } from "./api.js" */
/** @import { Playback, Scene } from "./state.js" */

const LESSONS = [
  "Every case on a bowl",
  "Why descent oscillates",
  "Choosing the rate",
  "One weight, four points",
  "A line through study hours",
  "The training loop",
  "Networks and fits",
];
/** Longer runs than this are hard to read on a linear axis. */
const SHORT_RUN = 100;

/** @returns {Fields[]} */
const all = (/** @type {"losses" | "lessons"} */ kind) => presets.fresh?.[kind] ?? [];

const viewFor = (/** @type {string} */ route) =>
  route === "/stability-bound" ? "zones" : Object.keys(VIEWS).find((view) => VIEWS[view].route === route);

/** A loss as a formula that can be edited, if it has one. @returns {string | undefined} */
export function formulaOf(/** @type {any} */ loss) {
  if (typeof loss === "string") return all("losses").find(({ name }) => name === loss)?.formula ?? loss;
  if (!loss?.bowl || loss.bowl.minimum) return loss?.formula?.text;
  const curvatures = [loss.bowl.curvature].flat();
  return curvatures
    .map((curvature, place) => `(${curvature}/2) w${curvatures.length > 1 ? place + 1 : ""}^2`)
    .join(" + ");
}

/** A map's request with its sides as the Map tab keeps them. @returns {Fields} */
const asZoom = (/** @type {Fields} */ { x, y, ...problem }) => ({ ...problem, map: { vary: y.vary, x, y } });

/** The request that a preset stands for, and its route. @returns {{request: Fields, route: string}} */
function presetNamed(/** @type {string} */ example) {
  const lesson = all("lessons").find(({ name }) => name === example);
  const loss = all("losses").find(({ name }) => name === example);
  const own = { loss: example, learning_rate: loss?.learning_rate, steps: loss?.start.length > 1 ? 200 : 40 };
  if (lesson?.route === "/phase-map") return { request: asZoom(lesson.request), route: lesson.route };
  return { request: lesson?.request ?? own, route: lesson?.route ?? "/trajectory" };
}

export function openPreset(/** @type {string} */ example, /** @type {Partial<Scene & Playback>} */ rest = {}) {
  const { request, route } = presetNamed(example);
  open(request, { example, view: viewFor(route), isLogarithmic: request.steps > SHORT_RUN, ...rest });
}

/** A preset that has been changed is no longer the chosen one, so that choosing it again brings it back. */
function showChoice() {
  const [menu, given] = [select("preset"), { ...state.problem, ...state.options }];
  const [other, ...choices] = menu.options;
  const choice = choices.find(({ value }) => value === state.example && !state.log);
  const asked = Object.entries(presetNamed(state.example).request);
  const isUnchanged = asked.every(([name, value]) => same(given[name], value));
  other.text = choice ? `Changed: ${choice.text}` : "Choose a lesson…";
  menu.value = choice && isUnchanged ? choice.value : "";
}

function showMenu() {
  const group = (/** @type {string} */ label, /** @type {Fields[]} */ items) =>
    make(
      "optgroup",
      { label },
      ...items.map(({ name, title }) =>
        make("option", { value: name }, title ?? spoken(name[0].toUpperCase() + name.slice(1))),
      ),
    );
  const drawable = all("lessons").filter(({ route }) => viewFor(route));
  select("preset").replaceChildren(
    make("option", { value: "", hidden: true }),
    ...LESSONS.map((title, place) =>
      group(
        `${place + 1}. ${title}`,
        drawable.filter(({ lesson }) => lesson === place + 1),
      ),
    ),
    group("Famous losses", all("losses")),
  );
}

export function setUpPresets() {
  select("preset").onchange = () => openPreset(select("preset").value);
  watch(() => Boolean(presets.fresh), showMenu);
  watch(() => [state.example, state.problem, state.options, state.log, Boolean(presets.fresh)], showChoice);
}
