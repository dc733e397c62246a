// Choosing an optimiser, and choosing several to compare.

import { element, input, make, select } from "./dom.js";
import { bind, bindCheck, read } from "./fields.js";
import { CHOICES, optimizerFor, optimizerName, optimizerSettings, race, settingsOf } from "./race.js";
import { change, changeOptions, state } from "./state.js";
import { watch } from "./store.js";

const racing = () => race().map((run) => optimizerName(run?.optimizer));

function setUpRace() {
  const labels = CHOICES.map(({ value, text }) => {
    const box = make("input", { type: "checkbox", value });
    const toggle = (/** @type {boolean} */ joins) => {
      const others = [...new Set(racing())].filter((name) => name !== value);
      if (joins || others.length) changeOptions({ runs: undefined, racers: joins ? [...others, value] : others });
      else box.checked = true;
    };
    bindCheck(box, () => racing().includes(value), toggle);
    return make("label", { className: "check" }, box, text);
  });
  element("racers").prepend(...labels);
  bindCheck(
    input("tune"),
    () => state.options.tune === true,
    (tune) => changeOptions({ tune }),
  );
}

function choose(/** @type {string} */ name) {
  const optimizer = optimizerFor(name);
  const racers = state.options.racers && [...new Set([state.options.racers, name].flat())];
  change({ optimizer: optimizer === "gd" ? undefined : optimizer }, { options: { racers } });
}

export function setUpOptimizers() {
  bind(select("optimizer"), () => optimizerName(), choose);
  for (const setting of ["beta", "weight_decay"]) {
    const set = (/** @type {string} */ text) =>
      change({ optimizer: optimizerFor(optimizerName(), { [setting]: read(text) }) });
    bind(input(setting), () => optimizerSettings()[setting], set);
  }
  watch(
    () => optimizerName(),
    (name) => {
      element("beta-field").hidden = !settingsOf(name).includes("beta");
      input("weight_decay").disabled = !settingsOf(name).includes("weight_decay");
      input("weight_decay").placeholder = input("weight_decay").disabled
        ? "does not apply"
        : name === "adamw"
          ? "its default"
          : "none";
    },
  );
  setUpRace();
}
