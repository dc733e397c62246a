// Form fields that show a part of the state, and change it.

import { watch } from "./store.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** Milliseconds without a key, after which a field's text is used. */
const TYPING_PAUSE = 350;

/** JSON where it parses as JSON, and otherwise text, as in the API's own queries. No text is `undefined`. */
export function read(/** @type {string} */ text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

/** The entries of a typed list. */
export const listed = (/** @type {string} */ text, separator = /,/) =>
  text
    .split(separator)
    .map((entry) => entry.trim())
    .filter(Boolean);

/**
 * Calls `set` when a choice is made, or when the typing pauses or ends.
 * @param {Field} field
 * @param {() => unknown} get What it should show.
 * @param {(text: string) => void} set
 * @returns {() => void} Shows the state in the field, unless that would disturb the typing.
 */
export function connect(field, get, set) {
  let timer = 0;
  let isSetting = false;
  const show = () => {
    if (!timer && !isSetting) field.value = String(get() ?? "");
  };
  const flush = () => {
    if (!timer) return;
    clearTimeout(timer);
    [timer, isSetting] = [0, !(field instanceof HTMLSelectElement)];
    set(field.value.trim());
    isSetting = false;
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(flush, TYPING_PAUSE);
  });
  field.addEventListener("change", flush);
  field.addEventListener("blur", () => (flush(), show()));
  show();
  return show;
}

/**
 * Keeps one of the page's own fields and the state in step.
 * @param {Field} field
 * @param {() => unknown} get
 * @param {(text: string) => void} set
 */
export const bind = (field, get, set) => watch(get, connect(field, get, set));

/**
 * @param {HTMLInputElement} box
 * @param {() => boolean} get
 * @param {(isChecked: boolean) => void} set
 */
export function bindCheck(box, get, set) {
  box.onchange = () => set(box.checked);
  watch(get, (isChecked) => (box.checked = isChecked));
}
