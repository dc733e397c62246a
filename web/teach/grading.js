// From the form's export to the gradebook.

import { ask, send } from "../playground/api.js";
import { button, element, input, make, showAlert } from "../playground/dom.js";
import { bind, bindCheck, connect, read } from "../playground/fields.js";
import { onFiles, save } from "../playground/files.js";
import { Query } from "../playground/query.js";
import { watch } from "../playground/store.js";
import { setUpResults } from "./results.js";
import { course, update } from "./state.js";

/** @import { Fields } from "../playground/api.js" */
/** @import { TextFile } from "../playground/files.js" */

function request() {
  const { handout, answers, studentColumn, columns, keepsLatest, marks } = course;
  if (!handout || !answers) return undefined;
  return {
    handout: handout.reply,
    csv: answers.text,
    student_column: studentColumn || undefined,
    columns,
    resubmissions: keepsLatest ? "latest" : "all",
    marks,
  };
}

const grades = new Query(request, (fields, signal) => ask("/grade/batch", fields, signal));

/** A file is the teacher's copy if it reads as one, and otherwise the answers. */
function take(/** @type {TextFile} */ file) {
  const reply = read(file.text);
  if (Array.isArray(reply?.exercises)) update({ handout: { name: file.name, reply }, marks: {}, columns: {} });
  else update({ answers: file, marks: {} });
}

function showColumns(/** @type {string[]} */ ids) {
  const labels = ids.map((id) => {
    const field = make("input", { autocomplete: "off", placeholder: "found by itself" });
    connect(
      field,
      () => course.columns[id],
      (text) => update({ columns: { ...course.columns, [id]: text || undefined } }),
    );
    return make("label", {}, `Header of question ${id}`, field);
  });
  element("columns").replaceChildren(...labels);
}

export function setUpGrading() {
  onFiles(input("file"), take);
  bind(
    input("student-column"),
    () => course.studentColumn,
    (studentColumn) => update({ studentColumn }),
  );
  bindCheck(
    input("latest"),
    () => course.keepsLatest,
    (keepsLatest) => update({ keepsLatest }),
  );
  watch(
    () => course.handout?.reply.exercises[0]?.questions?.map((/** @type {Fields} */ { id }) => id) ?? [],
    showColumns,
  );
  watch(
    () => `Handout: ${course.handout?.name ?? "none yet"}. Answers: ${course.answers?.name ?? "none yet"}.`,
    (text) => (element("have").textContent = text),
  );
  watch(
    () => grades.refusal,
    (refusal) => {
      showAlert("grade-error", refusal);
      if (refusal?.message.includes("column")) element("reading").setAttribute("open", "");
    },
  );
  // After a mark that is refused, its field must stay, to be corrected.
  setUpResults(() => (grades.refusal && !grades.refusal.field.startsWith("marks") ? undefined : grades.latest?.value));
  watch(
    () => Boolean(grades.fresh),
    (isFresh) => element("scores").classList.toggle("is-outdated", !isFresh),
  );
  button("save-gradebook").onclick = () =>
    send("/grade/batch", { ...request(), format: "csv" }).then(
      (content) => save(content, "gradebook.csv"),
      (error) => showAlert("grade-error", error),
    );
}
