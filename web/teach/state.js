// What the teacher has entered. It lasts for the tab's life, and never goes into a URL.

import { recalled, refresh, remember } from "../playground/store.js";

/** @import { Fields } from "../playground/api.js" */
/** @import { TextFile } from "../playground/files.js" */

/** @typedef {{kind: string, step?: string, key?: string, options?: string, prompt?: string, points?: string}} Question As typed. */

/**
 * @typedef {object} Course
 * @property {string} template A built-in one's name, or `own`.
 * @property {string} loss
 * @property {string} start
 * @property {string} rate
 * @property {Question[]} questions
 * @property {string} students
 * @property {string} secret
 * @property {{name: string, reply: Fields}} [handout] What was handed out. Later edits must not change the grades.
 * @property {TextFile} [answers] The form's export.
 * @property {string} studentColumn
 * @property {Record<string, string | undefined>} columns Headers by a question's id.
 * @property {boolean} keepsLatest
 * @property {Record<string, Fields>} marks The teacher's own points, by student and id.
 */

const randomSecret = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/** @type {Course} */
export const course = recalled("course") ?? {
  template: "case_d",
  loss: "(w - 3)^2; 2(w - 1)^2",
  start: "0; 5; -2",
  rate: "0.1; 0.2",
  questions: [{ kind: "gradient", step: "0" }, { kind: "iterate", step: "2" }, { kind: "convergent_range" }],
  students: "",
  secret: randomSecret(),
  studentColumn: "",
  columns: {},
  keepsLatest: false,
  marks: {},
};

let isKept = true;
addEventListener("beforeunload", (event) => isKept || event.preventDefault());

export function update(/** @type {Partial<Course>} */ changes) {
  isKept = remember("course", Object.assign(course, changes));
  refresh();
}
