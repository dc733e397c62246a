// Files that are dropped or chosen, and files that are saved.

import { make } from "./dom.js";

/** @typedef {{name: string, text: string}} TextFile */

/** Spreadsheets also save as UTF-16, and in Windows's own encoding. */
function decode(/** @type {Uint8Array} */ bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Calls `use` with each file that is picked in `chooser`, or dropped anywhere on the page.
 * @param {HTMLInputElement} chooser
 * @param {(file: TextFile) => void} use
 */
export function onFiles(chooser, use) {
  const load = async (/** @type {FileList | null} */ files) => {
    for (const file of [...(files ?? [])])
      use({ name: file.name, text: decode(new Uint8Array(await file.arrayBuffer())) });
    chooser.value = "";
  };
  chooser.onchange = () => load(chooser.files);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("is-dragging", type === "dragover");
      if (type === "drop") load(event.dataTransfer.files);
    });
  }
}

export function save(/** @type {Blob} */ content, /** @type {string} */ name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
