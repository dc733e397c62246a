// Taking what is shown elsewhere: as a link, a command or a file.

import { link } from "./address.js";
import { credentials, send } from "./api.js";
import { button, element, prose, textarea } from "./dom.js";
import { save } from "./files.js";
import { shown } from "./replies.js";
import { scene } from "./state.js";
import { watch } from "./store.js";

/** Quoted for a POSIX shell. */
const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl() {
  const { route, request } = shown();
  const body = JSON.stringify({ ...request, chart: undefined, loss_scale: undefined });
  const command = `curl ${quoted(location.origin + route)}${credentials.key ? ' -H "Authorization: Bearer $STEPSIZE_API_KEY"' : ""}`;
  // A file's text may be too long for one argument.
  return body.length < 8000 ? `${command} -d ${quoted(body)}` : `${command} --data-binary @- <<'END'\n${body}\nEND`;
}

/** The text is shown too, since a page that is not served over HTTPS has no clipboard. */
async function copy(/** @type {string} */ text) {
  const box = Object.assign(textarea("copied"), { value: text, hidden: false });
  try {
    await navigator.clipboard.writeText(text);
    element("shared").textContent = "Copied.";
  } catch {
    box.select();
    element("shared").textContent = "Copy it from here.";
  }
}

function download(/** @type {"csv" | "svg"} */ format) {
  const { route, request } = shown();
  send(route, { ...request, format }).then(
    (content) => save(content, `${route.slice(1)}.${format}`),
    (error) => (element("shared").textContent = prose(error.message)),
  );
}

export function setUpSharing() {
  button("copy-link").onclick = () => {
    const { url, isWhole } = link();
    if (isWhole) copy(url);
    else element("shared").textContent = "A link cannot hold this file. Copy as curl instead.";
  };
  button("copy-curl").onclick = () => copy(curl());
  button("save-csv").onclick = () => download("csv");
  button("save-svg").onclick = () => download("svg");
  watch(scene, () => {
    textarea("copied").hidden = true;
    element("shared").textContent = "";
  });
}
