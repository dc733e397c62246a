// The start: its fields, a click on the chart, and carrying it over to an edited loss.

import { element, make } from "./dom.js";
import { connect, read } from "./fields.js";
import { newcomer, run } from "./replies.js";
import { change, complete, isNetwork, state, table, update } from "./state.js";
import { same, watch } from "./store.js";

/** @import { Fields } from "./api.js" */

const MOST_FIELDS = 6;

/** Shows the state in each field. @type {(() => void)[]} */
let shows = [];

const startOf = (/** @type {Fields} */ reply) =>
  Object.fromEntries(Object.entries(reply.series.parameters ?? {}).map(([name, values]) => [name, values[0]]));

/** The start by name. A reply gives the names and the defaults, but never overrules the state. @returns {Fields | undefined} */
export function namedStart() {
  if (state.carried) return state.carried;
  const { loss, start } = state.problem;
  const reply = [run.latest, newcomer.latest].find((latest) => same(latest?.request.loss, loss))?.value;
  if (!reply || isNetwork()) return undefined;
  const given = (/** @type {string} */ name, /** @type {number} */ place) =>
    Array.isArray(start) ? start[place] : typeof start === "object" ? start?.[name] : start;
  return Object.fromEntries(
    Object.entries(startOf(reply)).map(([name, value], place) => [name, given(name, place) ?? value]),
  );
}

const asStart = (/** @type {Fields} */ named) => (Object.keys(named).length === 1 ? Object.values(named)[0] : named);

/** @param {[number, unknown][]} values Pairs of a parameter's place and its new value. */
function moveStart(values) {
  const entries = Object.entries(namedStart() ?? {});
  const moved = Object.fromEntries(entries.map(([name, value], place) => [name, new Map(values).get(place) ?? value]));
  if (state.carried) update({ carried: moved });
  else if (entries.length) change({ start: asStart(moved) }, { options: { at: undefined } });
}

/** Each parameter keeps its value. A new one takes the value that all shared, or else its default. */
function handOver(/** @type {Fields} */ carried) {
  const values = [...new Set(Object.values(carried))];
  const shared = values.length === 1 ? values[0] : undefined;
  const kept = Object.entries(newcomer.fresh ? startOf(newcomer.fresh) : {}).map(([name, value]) => [
    name,
    Object.hasOwn(carried, name) ? carried[name] : (shared ?? value),
  ]);
  // Where the default start is outside the domain, the names stay unknown, and the old start is the best guess.
  const start = newcomer.fresh ? asStart(Object.fromEntries(kept)) : (shared ?? carried);
  complete({ problem: { ...state.problem, start }, carried: undefined });
}

/** The labels of the fields. A refused start may come with no names, and then one field takes it all. */
function labels() {
  const [named, scaling] = [namedStart(), table()?.scaling ?? "none"];
  if (!named)
    return run.refusal?.field.startsWith("start") || element("starts").querySelector(".whole") ? ["Start"] : [];
  const label = (/** @type {string} */ name) => `Start of ${name.slice(0, 40)}${scaling === "none" ? "" : ", scaled"}`;
  return Object.keys(named).slice(0, MOST_FIELDS).map(label);
}

function showFields(/** @type {string[]} */ names) {
  shows = [];
  const labelled = names.map((name, place) => {
    const field = make("input", { autocomplete: "off" });
    field.dataset.field = "start";
    if (name === "Start") {
      const get = ({ start } = state.problem) =>
        typeof start === "object" ? Object.values(start ?? {}).join(", ") : start;
      shows.push(
        connect(field, get, (text) => change({ start: text.includes(",") ? text.split(",").map(read) : read(text) })),
      );
      return make("label", { className: "whole" }, name, field);
    }
    const get = () => Object.values(namedStart() ?? {})[place];
    shows.push(connect(field, get, (text) => text && moveStart([[place, read(text)]])));
    return make("label", {}, name, field);
  });
  element("starts").replaceChildren(...labelled);
}

/** Moves the start to a click on a curve or on contours. */
function onClick(/** @type {MouseEvent} */ { target, clientX, clientY }) {
  if (!(target instanceof SVGElement) || !target.classList.contains("window")) return;
  const box = target.getBoundingClientRect();
  const shares = { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
  const spanned = Object.entries(shares).filter(([side]) => target.dataset[side]);
  moveStart(
    spanned.map(([side, share]) => {
      const [place, from, to] = String(target.dataset[side]).split(" ").map(Number);
      // No more digits than a pixel can tell.
      const unit = 10 ** Math.floor(Math.log10(Math.abs(to / 100 - from / 100)));
      return [place, Number((Math.round(((1 - share) * from + share * to) / unit) * unit).toPrecision(14))];
    }),
  );
}

export function setUpStart() {
  watch(
    () => (newcomer.fresh || newcomer.refusal?.field.startsWith("start") ? state.carried : undefined),
    (carried) => carried && handOver(carried),
  );
  watch(labels, showFields);
  watch(
    () => [namedStart(), state.problem.start],
    () => shows.forEach((show) => show()),
  );
  element("chart").addEventListener("click", onClick);
}
