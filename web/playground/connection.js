// The bar that appears while the server is out of reach, or wants its key.

import { credentials } from "./api.js";
import { element, make, prose } from "./dom.js";
import { queries, retry } from "./query.js";
import { refresh, remember, watch } from "./store.js";

export function setUpConnection() {
  const field = make("input", { id: "key", type: "password", autocomplete: "off" });
  const [label, message] = [make("label", {}, "Enter this server’s key", field), make("p", { role: "alert" })];
  const action = make("button", { className: "primary" });
  const bar = element("connection");
  bar.append(label, action, message);
  bar.onsubmit = (event) => {
    event.preventDefault();
    if (!label.hidden) remember("key", (credentials.key = field.value.trim()));
    for (const query of queries) if (query.error?.needsKey) Object.assign(query, { error: undefined }).send();
    retry();
    refresh();
  };
  addEventListener("online", retry);
  watch(
    () => ({
      needsKey: queries.some(({ error }) => error?.needsKey),
      failure: queries.find(({ error }) => error?.isPassing)?.error?.message,
    }),
    ({ needsKey, failure }) => {
      const isNew = needsKey && label.hidden;
      bar.hidden = !needsKey && !failure;
      label.hidden = !needsKey;
      action.textContent = needsKey ? "Use it" : "Try now";
      const wrongKey = needsKey && credentials.key ? "That is not this server’s key." : "";
      message.textContent = failure ? `${prose(failure)} The page keeps trying.` : wrongKey;
      if (isNew) field.focus();
    },
  );
}
