// The folded controls of the training loop, and what else shapes the run.

import { element, input, make, select, spoken } from "./dom.js";
import { bind, read } from "./fields.js";
import { optimizerSettings } from "./race.js";
import { EXTRAS, change, nameOf, state, table } from "./state.js";
import { watch } from "./store.js";

/** @import { Fields } from "./api.js" */

/** Each schedule's first settings, and the one that has a field. @type {Record<string, {first: unknown, setting?: string, label: string}>} */
const SCHEDULES = {
  cosine: { first: { final: 0 }, setting: "final", label: "Final share" },
  linear: { first: { final: 0 }, setting: "final", label: "Final share" },
  exponential: { first: { factor: 0.99 }, setting: "factor", label: "Factor per step" },
  step: { first: { every: 10, factor: 0.5 }, setting: "every", label: "Steps between cuts" },
  formula: { first: "1/sqrt(t+1)", label: "Factor at step t" },
  list: { first: [1, 0.5], label: "Factors in turn" },
};

const scheduleName = () => nameOf(state.problem.schedule) ?? "";

function setUpSchedule() {
  bind(select("schedule"), scheduleName, (name) =>
    change({ schedule: name ? { [name]: SCHEDULES[name].first } : undefined }),
  );
  const get = () => {
    const [settings, setting] = [state.problem.schedule?.[scheduleName()], SCHEDULES[scheduleName()]?.setting];
    return setting ? settings?.[setting] : settings;
  };
  bind(input("schedule-value"), get, (text) => {
    const [name, setting] = [scheduleName(), SCHEDULES[scheduleName()]?.setting];
    const whole = name === "list" ? text.split(",").map(read) : text;
    if (text)
      change({ schedule: { [name]: setting ? { ...state.problem.schedule[name], [setting]: read(text) } : whole } });
  });
  watch(scheduleName, (name) => {
    element("schedule-field").hidden = !SCHEDULES[name]?.label;
    element("schedule-label").textContent = SCHEDULES[name]?.label ?? "";
  });
}

function setUpClip() {
  const kind = () => nameOf(state.problem.clip) ?? "";
  const limit = () => state.problem.clip?.[kind()];
  bind(select("clip"), kind, (name) => change({ clip: name ? { [name]: limit() ?? 1 } : undefined }));
  bind(input("clip-value"), limit, (text) => change({ clip: text ? { [kind() || "norm"]: read(text) } : undefined }));
}

function setUpBatch() {
  const batch = () => state.problem.noise?.minibatch;
  const set = (/** @type {string} */ text) =>
    change({ noise: text ? { minibatch: { ...batch(), size: read(text) } } : undefined });
  bind(input("batch"), () => batch()?.size, set);
  watch(
    () => Boolean(table()),
    (hasRows) =>
      Object.assign(input("batch"), { disabled: !hasRows, placeholder: hasRows ? "all rows" : "needs a table" }),
  );
}

/** What a lesson or a link has added to the run, each with a way to take it off. */
function showExtras(/** @type {Fields} */ problem) {
  const isExtra = (/** @type {string} */ name) => problem[name] !== undefined && !problem[name]?.minibatch;
  const chips = EXTRAS.filter(isExtra).map((name) => {
    const factors = () => Object.entries(problem[name] ?? {}).map((entry) => entry.join(" "));
    const text = spoken(`${name}: ${name === "rate_scale" ? factors().join(", ") : nameOf(problem[name])}`);
    const onclick = () => change({ [name]: undefined });
    return make("button", { type: "button", ariaLabel: `Remove ${text}`, onclick }, `${text} ×`);
  });
  element("extras").replaceChildren(...chips);
}

/** The names of the folded controls that are in use. */
function inUse() {
  const { clip, warmup, schedule, noise } = state.problem;
  const all = {
    clipping: clip,
    "warm-up": warmup,
    schedule,
    "weight decay": optimizerSettings().weight_decay,
    batches: noise?.minibatch,
  };
  return Object.entries(all).flatMap(([name, value]) => (value ? [name] : []));
}

export function setUpLoop() {
  for (const name of ["warmup", "seed"]) {
    bind(
      input(name),
      () => state.problem[name],
      (text) => change({ [name]: read(text) }),
    );
  }
  setUpClip();
  setUpSchedule();
  setUpBatch();
  watch(() => Object.fromEntries(EXTRAS.map((name) => [name, state.problem[name]])), showExtras);
  watch(inUse, (names) => (element("loop-use").textContent = names.length ? `: ${names.join(", ")}` : ""));
}
