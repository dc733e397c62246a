// From an exercise and a list of students to what is handed out.

import { ask, send } from "../playground/api.js";
import { button, element, input, make, prose, select, showAlert, textarea } from "../playground/dom.js";
import { bind, listed } from "../playground/fields.js";
import { save } from "../playground/files.js";
import { Query } from "../playground/query.js";
import { same, watch } from "../playground/store.js";
import { ownTemplate } from "./questions.js";
import { course, update } from "./state.js";

/** @import { Fields } from "../playground/api.js" */

const FORMATS = ["json", "html", "csv"];

const students = () => listed(course.students, /\n/);

const presets = new Query(
  () => ({}),
  (request, signal) => ask("/presets", request, signal),
);

const handout = new Query(
  () => ({
    template: course.template === "own" ? ownTemplate() : course.template,
    secret: course.secret,
    students: students().length ? students() : ["a student"],
  }),
  (request, signal) => ask("/exercises", request, signal),
);

function showPreview(/** @type {Fields | undefined} */ exercise) {
  if (!exercise) return element("preview").replaceChildren();
  const question = (/** @type {Fields} */ { id, prompt }) => make("p", {}, make("b", {}, `${id}. `), prose(prompt));
  const heading = make("h3", {}, `What ${exercise.student} gets`);
  element("preview").replaceChildren(
    heading,
    make("p", {}, prose(exercise.statement)),
    ...exercise.questions.map(question),
  );
}

async function download(/** @type {string} */ format) {
  const request = { ...handout.request };
  const reply = handout.fresh ?? (await ask("/exercises", request));
  save(await send("/exercises", { ...request, format }), `handout.${format}`);
  if (!same(reply, course.handout?.reply))
    update({ handout: { name: "the one that you downloaded", reply }, marks: {}, columns: {} });
}

export function setUpHandout() {
  watch(
    () => /** @type {Fields[]} */ (presets.fresh?.templates ?? []),
    (templates) => {
      const options = [...templates, { name: "own", title: "My own questions" }].map(({ name, title }) =>
        make("option", { value: name, selected: name === course.template }, title),
      );
      select("template").replaceChildren(...options);
    },
  );
  bind(
    select("template"),
    () => course.template,
    (template) => update({ template }),
  );
  bind(
    textarea("students"),
    () => course.students,
    (text) => update({ students: text }),
  );
  bind(
    input("secret"),
    () => course.secret,
    (secret) => update({ secret }),
  );
  watch(
    () => course.template,
    (name) => (element("own").hidden = name !== "own"),
  );
  watch(() => (handout.error ? undefined : handout.latest?.value.exercises[0]), showPreview);
  watch(
    () => handout.refusal,
    (refusal) => showAlert("handout-error", refusal),
  );
  // The buttons stay on while a reply is awaited, since a click on one is what ends the typing.
  watch(
    () => students().length > 0 && !handout.error,
    (isReady) => FORMATS.forEach((format) => (button(`save-${format}`).disabled = !isReady)),
  );
  for (const format of FORMATS) {
    button(`save-${format}`).onclick = () => download(format).catch((error) => showAlert("handout-error", error));
  }
}
