// An exercise from the server, and its grade.

import { ask, inOrder } from "./api.js";
import { button, element, make, prose } from "./dom.js";
import { presets } from "./presets.js";
import { open } from "./state.js";

/** @import { Fields } from "./api.js" */

/** Nothing is at stake here, so the secret is no secret. */
const SECRET = "playground practice";
/** For any other status, the server's feedback is shown. @type {Record<string, string>} */
const STATUSES = { correct: "Right.", unanswered: "No answer yet." };

/** @type {{exercise: Fields, problem: Fields, rows: Map<string, {field: HTMLInputElement, feedback: HTMLElement}>} | undefined} */
let set;
let count = 0;
const turn = inOrder((error) => (element("score").textContent = prose(error.message)));

export function another() {
  // The first is an overshoot, like the run that the page opens with.
  const names = presets.templates.map(({ name }) => name);
  const template = names[(Math.max(0, names.indexOf("case_d")) + count++) % names.length];
  const student = Math.random().toString(36).slice(2);
  turn(async (signal) => {
    const { exercises } = await ask("/exercises", { template, secret: SECRET, students: [student] }, signal);
    return () => present(exercises[0], { template, secret: SECRET, student });
  });
}

function present(/** @type {Fields} */ { statement, problem, questions }, /** @type {Fields} */ exercise) {
  const rows = new Map();
  const blocks = questions.map((/** @type {Fields} */ { id, prompt }, /** @type {number} */ place) => {
    const feedback = make("p", { className: "feedback", id: `feedback-${place}` });
    const field = make("input", { autocomplete: "off", spellcheck: false });
    field.setAttribute("aria-describedby", feedback.id);
    rows.set(id, { field, feedback });
    return make("div", {}, make("label", {}, prose(prompt), field), feedback);
  });
  set = { exercise, problem, rows };
  element("statement").textContent = prose(statement).replace(/ ([=+−]) /g, "\u00a0$1\u00a0");
  element("questions").replaceChildren(...blocks);
  element("score").textContent = "";
}

function grade(/** @type {"hint" | "solution"} */ reveal) {
  if (!set) return;
  const { exercise, rows } = set;
  const answers = Object.fromEntries([...rows].map(([id, { field }]) => [id, field.value]));
  turn(async (signal) => {
    const { results, earned, possible } = await ask("/grade", { exercise, answers, reveal }, signal);
    return () => {
      for (const { id, status, feedback, expected } of results) {
        const line = rows.get(id)?.feedback;
        if (!line) continue;
        const key =
          expected !== undefined && status !== "correct" ? `The answer is ${[expected].flat(2).join(", ")}.` : "";
        const remark = STATUSES[status] ?? prose(feedback ?? "");
        line.dataset.status = status;
        line.textContent = `${remark} ${key}`.trim();
      }
      element("score").textContent = `${Number(earned.toFixed(2))} of ${possible} points`;
    };
  });
}

export function setUpPractice() {
  element("practice").onsubmit = (event) => {
    event.preventDefault();
    grade("hint");
  };
  button("reveal").onclick = () => grade("solution");
  button("another").onclick = another;
  button("watch").onclick = () => {
    if (set) open({ steps: 10, ...set.problem });
    element("slider").focus({ preventScroll: true });
    element("stage").scrollIntoView();
  };
}
