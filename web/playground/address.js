// The scene's copy in the URL and in the browser's history.

import { element } from "./dom.js";
import { read } from "./fields.js";
import { AT_REST, FIRST, VIEWS, complete, isDeliberate, scene, sceneOf, state } from "./state.js";
import { same, watch } from "./store.js";

/** @import { Fields } from "./api.js" */
/** @import { Scene } from "./state.js" */

/** Chat and mail programs cut longer links. */
const LONGEST_LINK = 16000;
/** A browser keeps history across a reload, but limits an entry's size. This is in characters of a file. */
const LARGEST_KEPT = 1e6;
/** Changes of the rate within this many milliseconds of each other, as in a drag, are undone together. */
const GESTURE = 800;

/** The scenes behind this visit's entries in the history. @type {Map<number, Scene>} */
const scenes = new Map();
let gesture = { fields: "", time: 0 };
/** Browsers limit how often the URL may change, so the later changes of a gesture wait. @type {{timer: number, scene: Scene} | undefined} */
let waiting;

const isTooLarge = (/** @type {Scene} */ { file }) => (file?.text.length ?? 0) > LARGEST_KEPT;

/** A link to a scene. A large file stays out of it, and then the link is not whole. */
export function link({ problem, options, view, example, isLogarithmic, log } = scene()) {
  const page = location.origin + location.pathname;
  const fields = { ...problem, ...options, view, example: example || undefined, log: isLogarithmic || undefined };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const isPlain = (/** @type {unknown} */ value) => typeof value === "string" && read(value) === value;
  const written = given.map(([name, value]) => [name, isPlain(value) ? String(value) : JSON.stringify(value)]);
  const fits = written.every(([, text]) => text.length <= LONGEST_LINK);
  const url = fits ? `${page}#${new URLSearchParams(written)}` : page;
  const isWhole = !log && fits && url.length <= LONGEST_LINK;
  return { url: isWhole ? url : page, isWhole };
}

/** @returns {Scene} */
function sceneInUrl() {
  const given = [...new URLSearchParams(location.hash.slice(1))].map(([name, text]) => [name, read(text)]);
  const { view, example, log, ...request } = Object.fromEntries(given);
  return {
    ...sceneOf(request.loss ? request : { ...FIRST.problem, ...request }),
    view: Object.hasOwn(VIEWS, String(view)) ? String(view) : FIRST.view,
    example: String(example ?? ""),
    isLogarithmic: log === true,
  };
}

function store(/** @type {"pushState" | "replaceState"} */ how, /** @type {Scene} */ shown) {
  const id = (how === "replaceState" && history.state?.id) || Math.random();
  scenes.set(id, shown);
  history[how]({ id, scene: isTooLarge(shown) ? undefined : shown }, "", link(shown).url);
}

function takeWaiting() {
  const taken = waiting?.scene;
  clearTimeout(waiting?.timer);
  waiting = undefined;
  return taken;
}

function flush() {
  const taken = takeWaiting();
  if (taken) store("replaceState", taken);
}

/** The names of the fields in which two scenes differ. */
function difference(/** @type {Scene} */ before, /** @type {Scene} */ after) {
  const flat = (/** @type {Scene} */ { problem, options, ...rest }) =>
    /** @type {Fields} */ ({ ...problem, ...options, ...rest });
  const [a, b] = [flat(before), flat(after)];
  return Object.keys({ ...a, ...b })
    .filter((name) => !same(a[name], b[name]))
    .join();
}

function record(/** @type {Scene} */ before, /** @type {Scene} */ after) {
  const made = { fields: difference(before, after), time: performance.now() };
  const goesOn =
    made.fields === "learning_rate" && gesture.fields === made.fields && made.time - gesture.time < GESTURE;
  if (isDeliberate) gesture = made;
  if (isDeliberate && !goesOn) {
    flush();
    store("pushState", after);
  } else {
    takeWaiting();
    waiting = { scene: after, timer: window.setTimeout(flush, 200) };
  }
}

/** Shows the scene of the history's present entry. */
export function restore() {
  takeWaiting();
  gesture = { fields: "", time: 0 };
  complete({ ...FIRST, ...(scenes.get(history.state?.id) ?? history.state?.scene ?? sceneInUrl()), ...AT_REST });
}

export function setUpAddress() {
  let last = scene();
  watch(scene, (now) => {
    record(last, now);
    last = now;
    element("too-large").hidden = !isTooLarge(now);
  });
  addEventListener("popstate", restore);
  addEventListener("beforeunload", (event) => {
    flush();
    if (isTooLarge(state)) event.preventDefault();
  });
}
