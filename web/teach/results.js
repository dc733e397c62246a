// A class's results, and the papers that a teacher should look over.

import { element, make, prose, spoken } from "../playground/dom.js";
import { connect, listed, read } from "../playground/fields.js";
import { watch } from "../playground/store.js";
import { course, update } from "./state.js";

/** @import { Fields } from "../playground/api.js" */

const points = (/** @type {number} */ value) => String(Number(value.toFixed(2)));

/** The lines of the export that name a student. No reply repeats an answer, so they are taken from the file. */
function linesOf(/** @type {string} */ student) {
  const names = (/** @type {string} */ line) => listed(line.toLowerCase(), /[,;\t|"]/).includes(student.toLowerCase());
  const [header, ...lines] = listed(course.answers?.text ?? "", /[\r\n]/);
  return [header, ...lines.filter(names)].join("\n");
}

function setMark(/** @type {string} */ student, /** @type {string} */ id, /** @type {string} */ text) {
  update({ marks: { ...course.marks, [student]: { ...course.marks[student], [id]: read(text) } } });
}

/** The papers that the server names, and those that have been marked, each with the questions to be marked. */
function toReview(/** @type {Fields | undefined} */ reply) {
  /** @type {Fields[]} */
  const papers = reply?.students ?? [];
  return papers.flatMap(({ student, results }, place) => {
    const reasons = reply?.review?.find((/** @type {Fields} */ entry) => entry.place === place)?.reasons ?? [];
    const marked = Object.keys(course.marks[student] ?? {});
    const doubts = reasons.filter((/** @type {string} */ reason) => !/^(unreadable|pending)/.test(reason));
    const isOpen = (/** @type {Fields} */ { id, status }) =>
      doubts.length || marked.includes(id) || ["ungradable", "pending"].includes(status);
    const open = results.filter(isOpen).map((/** @type {Fields} */ { id, possible }) => ({ id, possible }));
    return open.length ? [{ student, doubts, open }] : [];
  });
}

function paper(/** @type {Fields} */ { student, doubts, open }) {
  const exercise = course.handout?.reply.exercises.find((/** @type {Fields} */ given) => given.student === student);
  const fields = open.map((/** @type {Fields} */ { id, possible }) => {
    const prompt = exercise?.questions.find((/** @type {Fields} */ question) => question.id === id)?.prompt ?? "";
    const field = make("input", { autocomplete: "off", inputMode: "decimal", placeholder: "your mark" });
    connect(
      field,
      () => course.marks[student]?.[id],
      (text) => setMark(student, id, text),
    );
    return make("label", {}, `${id}. ${prose(prompt)} (out of ${possible})`, field);
  });
  const legend = make("legend", {}, [student, ...doubts].join(": "));
  const statement = make("p", {}, prose(exercise?.statement ?? ""));
  return make("fieldset", { className: "stack" }, legend, statement, make("code", {}, linesOf(student)), ...fields);
}

function scoreTable(/** @type {Fields} */ { students, questions, absent = [] }) {
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell)));
  const headers = ["Student", "Total", ...questions.map((/** @type {Fields} */ { id }) => id)];
  const cell = (/** @type {Fields} */ { status, earned }) =>
    ({ ungradable: "unreadable", pending: "to mark" })[String(status)] ?? points(earned);
  const graded = students.map((/** @type {Fields} */ { student, earned, possible, results }) =>
    row([student, `${points(earned)}\u00a0of\u00a0${possible}`, ...results.map(cell)]),
  );
  const missing = absent.map((/** @type {string} */ student) => row([student, "absent"]));
  return make(
    "table",
    {},
    make("tr", {}, ...headers.map((name) => make("th", { scope: "col" }, name))),
    ...graded,
    ...missing,
  );
}

function showClass(/** @type {Fields | undefined} */ reply) {
  element("results").hidden = !reply;
  if (!reply) return;
  const mistakes = reply.questions.flatMap((/** @type {Fields} */ { id, mistakes }) =>
    Object.entries(mistakes).map(([name, count]) => make("li", {}, `Question ${id}, ${spoken(name)}: ${count}`)),
  );
  const count = reply.review?.length ?? 0;
  element("review-title").textContent = count ? `To look over: ${count}` : "Nothing is left to look over";
  element("notes").replaceChildren(
    ...(reply.notes ?? []).map((/** @type {string} */ note) => make("li", {}, prose(note))),
  );
  element("scores").replaceChildren(scoreTable(reply));
  element("mistakes").replaceChildren(...mistakes);
}

export function setUpResults(/** @type {() => Fields | undefined} */ reply) {
  watch(reply, showClass);
  watch(
    () => ({ papers: toReview(reply()), answers: course.answers, handout: course.handout }),
    ({ papers }) => element("review").replaceChildren(...papers.map(paper)),
  );
}
