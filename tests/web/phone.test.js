// The playground at 390 pixels.

import assert from "node:assert/strict";
import { test } from "node:test";

import { enter, settled, shows, visit } from "./support.js";

const viewport = { width: 390, height: 844 };

test("no example's worked solution is cut off", async (t) => {
  const page = await visit(t, { viewport });
  await shows(page, "#preset", /Rosenbrock/);
  const names = await page.locator("#preset optgroup option").evaluateAll((all) => all.map(({ value }) => value));
  const cut = [];
  for (const name of names) {
    await page.selectOption("#preset", name);
    if (await page.isHidden("#working")) continue;
    await page.locator("#solution:not(.is-outdated)").waitFor({ state: "attached" });
    const overflows = (all) => all.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1);
    if (await page.locator("#solution .formula, html").evaluateAll(overflows)) cut.push(name);
  }
  assert.deepEqual(cut, []);
});

test("the slider names each zone, has fences that a finger can hit, and holds still", async (t) => {
  const page = await visit(t, { viewport });
  await shows(page, "#zones", /tiny.*sweet spot.*overshoot.*divergent/);
  for (const fence of await page.locator("#fences button").all()) assert.ok((await fence.boundingBox()).width >= 44);
  const tops = new Set();
  for (const rate of ["0.001", "0.3", "0.5", "0.85", "1", "2"]) {
    await enter(page, "#rate", rate);
    await settled(page);
    tops.add((await page.locator("#chart").boundingBox()).y);
  }
  assert.equal(tops.size, 1);
});

test("the tour plays on the screen", async (t) => {
  const page = await visit(t, { viewport });
  await page.click("#tour-start");
  await shows(page, "#behavior", /tiny/);
  const bounds = (selector) => page.locator(selector).evaluate((part) => part.getBoundingClientRect().toJSON());
  assert.ok((await bounds("#tour")).top >= 0);
  assert.ok((await bounds("#chart")).top + 300 <= viewport.height);
});
