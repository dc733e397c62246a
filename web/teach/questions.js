// A teacher's own questions: their fields, and the template that they make.

import { button, element, input, make } from "../playground/dom.js";
import { bind, connect, listed, read } from "../playground/fields.js";
import { watch } from "../playground/store.js";
import { course, update } from "./state.js";

/** @import { Question } from "./state.js" */

/** What can be asked, and the settings of each. @type {Record<string, {label: string, settings?: (keyof Question)[]}>} */
const KINDS = {
  iterate: { label: "the iterate at a step", settings: ["step"] },
  gradient: { label: "the gradient at a step", settings: ["step"] },
  loss: { label: "the loss at a step", settings: ["step"] },
  gradient_formula: { label: "the gradient’s formula" },
  update_formula: { label: "the update rule" },
  multiplier: { label: "the multiplier" },
  minimizer: { label: "the minimum" },
  critical_rate: { label: "the critical rate" },
  convergent_range: { label: "the rates that converge" },
  behavior: { label: "what the run does" },
  remedy: { label: "what to do about the rate" },
  number: { label: "a number, with my key", settings: ["key"] },
  formula: { label: "a formula, with my key", settings: ["key"] },
  choice: { label: "a choice, with my key", settings: ["options", "key"] },
  manual: { label: "something that I mark myself" },
};
/** @type {Record<string, string>} */
const LABELS = { step: "Step", key: "Key", options: "Options, with semicolons", points: "Points", prompt: "Wording" };
/** @type {Record<string, string>} */
const PLACEHOLDERS = { step: "1", points: "1" };

const idOf = (/** @type {number} */ place) => `q${place + 1}`;

function asked(/** @type {Question} */ { kind, step, key, options, prompt, points }, /** @type {number} */ place) {
  /** @type {Record<string, unknown>} */
  const values = { step: read(step ?? "") ?? 1, key, options: listed(options ?? "", /;/) };
  const settings = KINDS[kind].settings?.map((name) => [name, values[name]]);
  const ask = settings ? { [kind]: Object.fromEntries(settings) } : kind;
  return { id: idOf(place), ask, prompt: prompt || undefined, points: read(points ?? "") };
}

export function ownTemplate() {
  const point = (/** @type {string} */ text) =>
    text.includes(",") ? listed(text.replace(/^\((.*)\)$/, "$1")).map(read) : read(text);
  return {
    statement: "Gradient descent minimises ${loss}, starting from ${start}, at the learning rate ${rate}.",
    choose: {
      loss: listed(course.loss, /;/),
      start: listed(course.start, /;/).map(point),
      rate: listed(course.rate, /;/).map(read),
    },
    problem: { loss: "${loss}", start: "${start}", learning_rate: "${rate}" },
    questions: course.questions.map(asked),
  };
}

function editor(/** @type {string} */ kind, /** @type {number} */ place) {
  const labelled = (/** @type {keyof Question} */ name, /** @type {HTMLInputElement | HTMLSelectElement} */ field) => {
    const set = (/** @type {string} */ text) =>
      update({ questions: course.questions.with(place, { ...course.questions[place], [name]: text }) });
    connect(field, () => course.questions[place]?.[name], set);
    return make(
      "label",
      { className: name in PLACEHOLDERS || name === "key" ? "" : "whole" },
      LABELS[name] ?? "Ask for",
      field,
    );
  };
  const menu = make(
    "select",
    {},
    ...Object.entries(KINDS).map(([value, { label }]) => make("option", { value }, label)),
  );
  /** @type {(keyof Question)[]} */
  const names = ["prompt", ...(KINDS[kind].settings ?? []), "points"];
  const hint = (/** @type {string} */ name) =>
    PLACEHOLDERS[name] ?? (name === "prompt" ? "optional, unless the key is yours" : "");
  const fields = names.map((name) => labelled(name, make("input", { autocomplete: "off", placeholder: hint(name) })));
  const onclick = () => update({ questions: course.questions.toSpliced(place, 1) });
  const remove = make("button", { type: "button", className: "quiet", onclick }, `Remove ${idOf(place)}`);
  return make(
    "fieldset",
    { className: "pair" },
    make("legend", {}, idOf(place)),
    labelled("kind", menu),
    ...fields,
    remove,
  );
}

function showEditors(/** @type {string[]} */ kinds) {
  const menus = () => [...element("questions").querySelectorAll("select")];
  const focused = menus().findIndex((menu) => menu === document.activeElement);
  element("questions").replaceChildren(...kinds.map(editor));
  menus()[focused]?.focus();
}

export function setUpQuestions() {
  for (const name of /** @type {const} */ (["loss", "start", "rate"])) {
    bind(
      input(name),
      () => course[name],
      (text) => update({ [name]: text }),
    );
  }
  button("add").onclick = () => update({ questions: [...course.questions, { kind: "iterate" }] });
  watch(() => course.questions.map(({ kind }) => kind), showEditors);
}
