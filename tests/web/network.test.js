// A network as the problem.

import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseView, enter, holds, settled, shows, visit } from "./support.js";

test("a network's fit, loss and sharpness move together, and its layers can be mapped", async (t) => {
  const loss = { network: { dataset: "xor", rows: 8, hidden: [2] } };
  const page = await visit(t, { state: { loss, learning_rate: 0.5, steps: 6 } });
  await holds(page, "#model", "network");
  await settled(page);
  assert.equal(await page.locator("#chart > svg").count(), 3);
  const trained = await page.innerHTML("#chart > svg");
  await page.click("#step");
  await shows(page, "#chart", /at step 1.*The sharpness.*at step 1|at step 1.*at step 1.*The sharpness/s);
  assert.notEqual(await page.innerHTML("#chart > svg"), trained);
  await enter(page, "#layers", "2, 1");
  await chooseView(page, "Map");
  await shows(page, "#map-axis", /layer 3/);
});

test("a small network's first update is worked by hand", async (t) => {
  const loss = { network: { dataset: "xor", rows: 2, hidden: [2] } };
  const page = await visit(t, { state: { loss, learning_rate: 0.5, steps: 3 } });
  await page.locator("#solution h3", { hasText: "The deltas of layer 1" }).first().waitFor();
});
