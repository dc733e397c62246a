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

/** Sets an element's text. A screen reader repeats whatever is written, even if it is the same. */
export function write(/** @type {string} */ id, /** @type {string} */ text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** A name from the API as words. */
export const spoken = (/** @type {string} */ name) => name.replaceAll("_", " ");

/** A sentence from the API, which is written for a terminal, with quotation marks and minus signs. */
export const prose = (/** @type {string} */ text) => text.replace(/`([^`]*)`/g, "“$1”").replace(/ -(?=\d)/g, " −");

/** Shows an error in a box, or hides the box. */
export function showAlert(/** @type {string} */ id, /** @type {Error | undefined} */ error) {
  Object.assign(element(id), { hidden: !error, textContent: prose(error?.message ?? "") });
}
