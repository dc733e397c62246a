// An exercise from the server, and its grade. It lasts for the tab's life.

import { ask } from "./api.js";
import { button, element, make, prose } from "./dom.js";
import { Query } from "./query.js";
import { presets } from "./replies.js";
import { open } from "./state.js";
import { recalled, refresh, remember, same, watch } from "./store.js";

/** @import { Fields } from "./api.js" */

/**
 * @typedef {object} Practice
 * @property {number} count How many exercises came before.
 * @property {string} student Draws the numbers.
 * @property {Record<string, string>} answers As they stand in the fields.
 * @property {{answers: Record<string, string>, reveal: string}} [submitted]
 */

/** Nothing is at stake here, so the secret is no secret. */
const SECRET = "playground practice";
/** For any other status, the server's feedback is shown. @type {Record<string, string>} */
const STATUSES = { correct: "Right.", unanswered: "No answer yet." };

/** @returns {Practice} */
const blank = (/** @type {number} */ count) => ({ count, student: Math.random().toString(36).slice(2), answers: {} });

/** @type {Practice} */
let practice = recalled("practice") ?? blank(0);

function set(/** @type {Practice} */ next) {
  practice = next;
  refresh();
}

function drawn() {
  /** @type {string[] | undefined} */
  const names = presets.fresh?.templates.map((/** @type {Fields} */ { name }) => name);
  // The first is an overshoot, like the run that the page opens with.
  const template = names?.[(Math.max(0, names.indexOf("case_d")) + practice.count) % names.length];
  return template ? { template, secret: SECRET, student: practice.student } : undefined;
}

const exercise = new Query(drawn, async ({ student, ...source }, signal) => {
  const { exercises } = await ask("/exercises", { ...source, students: [student] }, signal);
  return /** @type {Fields} */ (exercises[0]);
});

const grade = new Query(
  () => exercise.fresh && practice.submitted && { exercise: drawn(), ...practice.submitted },
  (request, signal) => ask("/grade", request, signal),
);

const isAsGraded = () => same(practice.answers, practice.submitted?.answers);

function showExercise(/** @type {Fields | undefined} */ shown) {
  const blocks = (shown?.questions ?? []).map((/** @type {Fields} */ { id, prompt }) => {
    const feedback = make("p", { className: "feedback", id: `feedback-${id}` });
    const field = make("input", { autocomplete: "off", spellcheck: false, value: practice.answers[id] ?? "" });
    field.oninput = () => set({ ...practice, answers: { ...practice.answers, [id]: field.value } });
    field.setAttribute("aria-describedby", feedback.id);
    return make("div", {}, make("label", {}, prose(prompt), field), feedback);
  });
  element("statement").textContent = prose(shown?.statement ?? "").replace(/ ([=+−]) /g, "\u00a0$1\u00a0");
  element("questions").replaceChildren(...blocks);
}

/** The results that still hold: not for a changed answer, nor for one that followed from another. @returns {Fields[]} */
function standing() {
  const holds = (/** @type {Fields} */ { id, status }) =>
    status === "follow_through" ? isAsGraded() : practice.answers[id] === practice.submitted?.answers[id];
  return grade.fresh?.results.filter(holds) ?? [];
}

function showResults(/** @type {Fields[]} */ results) {
  element("questions")
    .querySelectorAll(".feedback")
    .forEach((line) => line.replaceChildren());
  for (const { id, status, feedback, expected } of results) {
    const key = expected !== undefined && status !== "correct" ? `The answer is ${[expected].flat(2).join(", ")}.` : "";
    const line = element(`feedback-${id}`);
    line.dataset.status = status;
    line.textContent = `${STATUSES[status] ?? prose(feedback ?? "")} ${key}`.trim();
  }
}

function score() {
  const [refusal, result] = [exercise.refusal ?? grade.refusal, grade.fresh];
  if (refusal) return prose(refusal.message);
  return result && isAsGraded() ? `${Number(result.earned.toFixed(2))} of ${result.possible} points` : "";
}

export function setUpPractice() {
  const submit = (/** @type {string} */ reveal) =>
    set({ ...practice, submitted: { answers: practice.answers, reveal } });
  element("practice").onsubmit = (event) => {
    event.preventDefault();
    submit("hint");
  };
  button("reveal").onclick = () => submit("solution");
  button("another").onclick = () => set(blank(practice.count + 1));
  button("watch").onclick = () => {
    if (exercise.fresh) open({ steps: 10, ...exercise.fresh.problem });
    element("slider").focus({ preventScroll: true });
    element("stage").scrollIntoView();
  };
  watch(() => exercise.fresh, showExercise);
  watch(standing, showResults);
  watch(score, (text) => (element("score").textContent = text));
  watch(
    () => practice,
    () => remember("practice", practice),
  );
}
