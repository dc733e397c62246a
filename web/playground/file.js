// A dropped or chosen file: a table to fit, or a training log to diagnose.

import { element, fill, input, onTyped, select } from "./dom.js";
import { showError } from "./errors.js";
import { open, state, update, watch } from "./state.js";

/** @import { Fields } from "./api.js" */

const MODELS = ["least_squares", "logistic"];
const prompt = element("file-name").textContent;
let fileName = "";

/** The problem's model and its table, if it has one. @returns {[string, Fields] | []} */
function tableOf() {
  const model = MODELS.find((name) => state.problem.loss?.[name]);
  return model ? [model, state.problem.loss[model]] : [];
}

/** Spreadsheets also save as UTF-16, and in Windows's own encoding. */
function decode(/** @type {Uint8Array} */ bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A log names a loss near its top; a table of data hardly ever does. */
const looksLikeLog = (/** @type {string} */ text) => /loss|^\s*[[{]/i.test(text.slice(0, 400));

/** The rate is left out, so that the slider picks a safe one. */
function fit(/** @type {string} */ model, /** @type {Fields} */ table) {
  open({ loss: { [model]: table }, steps: tableOf().length ? state.problem.steps : 200 }, { isLogarithmic: true });
}

async function load(/** @type {File | undefined} */ file) {
  if (!file) return;
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  fileName = file.name;
  if (looksLikeLog(text)) update({ log: { name: file.name, text }, example: "" });
  else fit("least_squares", { csv: text });
}

function refit() {
  const [model, table = {}] = [select("model").value, state.log ? { csv: state.log.text } : tableOf()[1]];
  if (model === "log") return update({ log: { name: fileName, text: table.csv }, example: "" });
  fit(model, {
    ...table,
    scaling: select("scaling").value,
    target: (table.csv && input("target").value.trim()) || undefined,
  });
}

function showTable() {
  const [model, table] = tableOf();
  const isFile = Boolean(state.log || table?.csv);
  document.body.classList.toggle("is-log", Boolean(state.log));
  element("table").hidden = !table && !state.log;
  element("file-name").textContent = isFile ? `${fileName || "A table"}: choose another` : prompt;
  select("model").value = state.log ? "log" : (model ?? "");
  select("model").options[MODELS.length].disabled = input("target").disabled = !isFile;
  select("scaling").value = table?.scaling ?? "none";
  fill(input("target"), table?.target);
}

export function setUpFile() {
  const chooser = input("file");
  chooser.onchange = () => load(chooser.files?.[0]).then(() => (chooser.value = ""), showError);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("is-dragging", type === "dragover");
      if (type === "drop") load(event.dataTransfer.files[0]).catch(showError);
    });
  }
  select("model").onchange = select("scaling").onchange = refit;
  onTyped(input("target"), refit);
  watch(() => [state.problem.loss, state.log], showTable);
}
