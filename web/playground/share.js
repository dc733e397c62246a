// Taking what is shown elsewhere: as a link, a command or a file.

import { credentials, send } from "./api.js";
import { button, element, make, textarea } from "./dom.js";
import { showError } from "./errors.js";
import { link, shown, state, watch } from "./state.js";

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

async function save(/** @type {"csv" | "svg"} */ format) {
  const { route, request } = shown();
  const href = URL.createObjectURL(await (await send(route, { ...request, format })).blob());
  make("a", { href, download: `${route.slice(1)}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setUpSharing() {
  button("copy-link").onclick = () => {
    const { url, isWhole } = link();
    if (isWhole) copy(url);
    else element("shared").textContent = "A link cannot hold this file. Copy as curl instead.";
  };
  button("copy-curl").onclick = () => copy(curl());
  button("save-csv").onclick = () => save("csv").catch(showError);
  button("save-svg").onclick = () => save("svg").catch(showError);
  watch(
    () => [state.problem, state.view, state.options, state.log],
    () => {
      textarea("copied").hidden = true;
      element("shared").textContent = "";
    },
  );
}
