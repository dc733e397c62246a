// The kind of problem and its data: a table to fit, a network to train, or a training log to diagnose.

import { button, element, input, select } from "./dom.js";
import { bind, bindCheck, listed, read } from "./fields.js";
import { onFiles } from "./files.js";
import { run } from "./replies.js";
import { namedStart } from "./start.js";
import { AT_REST, FIRST, change, isNetwork, model, only, open, state, table, update } from "./state.js";
import { watch } from "./store.js";

/** @import { Fields } from "./api.js" */
/** @import { TextFile } from "./files.js" */

const FIRST_NETWORK = { hidden: [8, 8], activation: "tanh" };
/** The built-in data that each model begins with. @type {Record<string, string>} */
const FIRST_DATA = { least_squares: "sine", logistic: "moons", network: "moons" };
/** The fields that say what the data is, as against what is done with it. */
const DATA_FIELDS = ["csv", "x", "y", "dataset", "rows", "target", "features"];
const NO_DATA = Object.fromEntries(DATA_FIELDS.map((name) => [name, undefined]));
const prompt = element("file-name").textContent;

const kind = () => (state.log ? "log" : (model() ?? "formula"));

/** The text of the file that is in use, or was last. @returns {string | undefined} */
const fileText = () => (state.log ? undefined : table()?.csv) ?? state.file?.text;

/** A log names a loss near its top; a table of data hardly ever does. */
const looksLikeLog = (/** @type {string} */ text) => /loss|^\s*[[{]/i.test(text.slice(0, 400));

/** A line's rate is left out, so that the slider picks a safe one. A network's zones take too long to wait for. */
function fit(/** @type {string} */ name, /** @type {Fields} */ data, file = state.file) {
  const settings =
    name === "network"
      ? { ...FIRST_NETWORK, scaling: data.csv && "standard", ...only(table() ?? {}, Object.keys(FIRST_NETWORK)) }
      : {};
  const pace = name === "network" ? { steps: 400, learning_rate: 0.5 } : { steps: 200 };
  open({ loss: { [name]: { ...settings, ...data } }, ...pace }, { isLogarithmic: true, file });
}

function load(/** @type {TextFile} */ file) {
  if (looksLikeLog(file.text)) update({ ...AT_REST, file, log: {} });
  else fit(isNetwork() ? "network" : "least_squares", { csv: file.text }, file);
}

function setKind(/** @type {string} */ name) {
  const text = fileText();
  if (name === "log") return update({ ...AT_REST, log: {}, file: { name: state.file?.name ?? "", text: text ?? "" } });
  if (name === "formula") return table() ? open(FIRST.problem) : update({ log: undefined });
  const own = state.log || table()?.dataset ? undefined : table();
  if (own) fit(name, only(own, [...DATA_FIELDS, "missing", "scaling"]));
  else fit(name, state.log ? { csv: text } : { dataset: FIRST_DATA[name] });
}

/** Changes some of the table's settings. The rate and the optimiser stay, and so does the start where it can. */
function adjust(/** @type {Fields} */ settings) {
  const loss = { [model() ?? ""]: { ...table(), ...settings } };
  const carried = state.problem.start === undefined ? state.carried : namedStart();
  const rate_scale = "scaling" in settings ? state.problem.rate_scale : undefined;
  const options = { at: undefined, claimed: undefined, map: undefined };
  change({ loss, start: undefined, rate_scale }, { carried, options, example: "" });
}

function setUpTable() {
  const setData = (/** @type {string} */ dataset) =>
    adjust({ ...NO_DATA, error: undefined, ...(dataset === "file" ? { csv: fileText() } : { dataset }) });
  bind(select("dataset"), () => table()?.dataset ?? (table()?.csv ? "file" : ""), setData);
  bind(
    select("scaling"),
    () => table()?.scaling ?? "none",
    (scaling) => adjust({ scaling }),
  );
  bind(
    input("target"),
    () => table()?.target,
    (text) => adjust({ target: text || undefined }),
  );
  const setFeatures = (/** @type {string} */ text) => adjust({ features: text ? listed(text) : undefined });
  bind(input("features"), () => [table()?.features ?? []].flat().join(", "), setFeatures);
  bindCheck(
    input("missing"),
    () => table()?.missing === "drop",
    (drops) => adjust({ missing: drops ? "drop" : undefined }),
  );
}

function setUpNetwork() {
  const setLayers = (/** @type {string} */ text) => adjust({ hidden: listed(text, /[\s,×x]/).map(read) });
  bind(input("layers"), () => [table()?.hidden ?? []].flat().join(", "), setLayers);
  bind(
    select("activation"),
    () => table()?.activation ?? "tanh",
    (activation) => adjust({ activation }),
  );
  bind(
    select("task"),
    () => table()?.error,
    (error) => adjust({ error: error || undefined }),
  );
}

function setUpLog() {
  for (const field of element("log-fields").querySelectorAll("input")) {
    const name = field.dataset.field ?? "";
    const set = (/** @type {string} */ text) =>
      update({ log: { ...state.log, [name]: name === "column" ? text || undefined : read(text) } });
    bind(field, () => state.log?.[name], set);
  }
  button("leave-log").onclick = () => update({ log: undefined });
}

/** A linear model's last weights, as an equation in the table's own units. */
function fittedLine() {
  const reply = run.fresh;
  if (!reply || !["path", "parameters"].includes(state.view) || !["least_squares", "logistic"].includes(kind()))
    return "";
  const { parameters, unscaled_parameters, steps } = reply.outcome;
  const weights = Object.entries(unscaled_parameters ?? parameters ?? {});
  if (
    !weights.length ||
    weights.length > 12 ||
    weights.some(([name, weight]) => weight === null || /^b1_\d+$/.test(name))
  )
    return "";
  // The weights of an inline table are named w, w1, w2…, and its features x, x1, x2…
  const feature = (/** @type {string} */ name) => (table()?.x ? name.replace(/^w/, "x") : name);
  const terms = weights.map(
    ([name, weight]) => `${Number(weight.toPrecision(4))}${name === "intercept" ? "" : ` × ${feature(name)}`}`,
  );
  const target = reply.problem.loss[kind()]?.target ?? "y";
  const sum = terms.join(" + ").replaceAll("+ -", "− ").replace(/^-/, "−");
  return `After ${steps} steps, in the table’s own units: ${kind() === "logistic" ? `log-odds of ${target}` : target} = ${sum}`;
}

export function setUpData() {
  onFiles(input("file"), load);
  bind(select("model"), kind, setKind);
  setUpTable();
  setUpNetwork();
  setUpLog();
  watch(fittedLine, (text) => (element("fitted").textContent = text));
  watch(
    () => ({
      shown: kind(),
      hasFile: Boolean(fileText()),
      usesFile: Boolean(state.log || table()?.csv),
      name: state.file?.name,
    }),
    ({ shown, hasFile, usesFile, name }) => {
      document.body.dataset.kind = shown;
      document.body.classList.toggle("has-file", usesFile);
      document.querySelectorAll("option.of-file").forEach((option) => option.toggleAttribute("disabled", !hasFile));
      element("file-name").textContent = usesFile ? `${name || "A table"}: choose another` : prompt;
    },
  );
}
