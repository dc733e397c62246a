// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const textarea = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * The server's SVG or MathML as an element.
 * @param {string} markup
 */
export const parsed = (markup) => new DOMParser().parseFromString(markup, "application/xml").documentElement;

/**
 * Sets a field, unless somebody is typing in it.
 * @param {HTMLInputElement} field
 * @param {unknown} value
 */
export function fill(field, value) {
  if (document.activeElement !== field || !field.dataset.typing) field.value = String(value ?? "");
}

/**
 * Calls `use` with a field's text when the typing pauses or ends.
 * @param {HTMLInputElement} field
 * @param {(text: string) => void} use
 */
export function onTyped(field, use) {
  let timer = 0;
  const flush = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    use(field.value.trim());
  };
  field.addEventListener("input", () => {
    field.dataset.typing = "yes";
    clearTimeout(timer);
    timer = window.setTimeout(flush, 350);
  });
  field.addEventListener("change", flush);
  field.addEventListener("blur", () => delete field.dataset.typing);
}

/** A name from the API as words. */
export const spoken = (/** @type {string} */ name) => name.replaceAll("_", " ");

/** A sentence from the API, which is written for a terminal, with quotation marks and minus signs. */
export const prose = (/** @type {string} */ text) => text.replace(/`([^`]*)`/g, "“$1”").replace(/ -(?=\d)/g, " −");
