// The slider, the playback and the tour.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, holds, shows, visit } from "./support.js";

const BOWL = { loss: "w^2", start: 1, learning_rate: 0.7, steps: 6 };

test("a drag along the slider passes through the zones that it shows", async (t) => {
  const page = await visit(t, { state: BOWL });
  await shows(page, "#zones", /tiny.*sweet spot.*overshoot.*divergent/);
  await page.hover("#slider");
  await page.mouse.down();
  for (const zone of await page.locator("#zones div").all()) {
    const { x, y, width, height } = await zone.boundingBox();
    await page.mouse.move(x + width / 2, y + height, { steps: 4 });
    await shows(page, "#behavior", new RegExp(await zone.textContent()));
  }
  await shows(page, "#summary", /ever wider/);
});

test("the pointer, the keys and the labels all land exactly on a fence", async (t) => {
  const page = await visit(t, { state: { loss: "24.5w^2", learning_rate: 0.019 } });
  const fence = page.getByRole("button", { name: "2/λ = 2/49" });
  await fence.click();
  await shows(page, "#behavior", /edge/);
  await page.press("#slider", "PageDown");
  await holds(page, "#rate", "1/49");
  await shows(page, "#behavior", /one step/);
  await page.press("#slider", "ArrowRight");
  await shows(page, "#behavior", /overshoot/);
  await page.press("#slider", "ArrowLeft");
  await holds(page, "#rate", "1/49");
  const [label, slider] = [await fence.boundingBox(), await page.locator("#slider").boundingBox()];
  await page.mouse.click(label.x + 2, slider.y + slider.height / 2);
  await holds(page, "#rate", "2/49");
});

test("without a closed form the zones come from a sweep", async (t) => {
  const page = await visit(t, { state: { loss: "double_well", learning_rate: 0.1, steps: 100 } });
  await page.locator("#zones [data-behavior=cycle]").first().waitFor({ state: "attached" });
  await page.selectOption("#optimizer", "adam");
  await eventually(async () => assert.match(await page.getAttribute("#chart svg", "aria-label"), /^Adam/));
});

test("a late reply never replaces a newer one", async (t) => {
  const page = await visit(t, { state: BOWL });
  await shows(page, "#behavior", /overshoot/);
  // Replies for one rate are held back here, past the point where aborting a fetch would stop them.
  await page.evaluate(() => {
    const [send, released] = [window.fetch, new Promise((release) => (window.release = release))];
    window.late = [];
    window.fetch = (route, { signal, ...options }) => {
      if (JSON.parse(options.body).learning_rate !== 0.5) return send(route, { signal, ...options });
      const late = send(route, options).then(async (reply) => new Response(await reply.text()));
      window.late.push(late);
      return released.then(() => late);
    };
  });
  await page.getByRole("button", { name: "1/λ" }).click();
  await page.getByRole("button", { name: "2/λ" }).click();
  await shows(page, "#behavior", /edge/);
  const held = await page.evaluate(async () => {
    const replies = await Promise.all(window.late);
    window.release();
    await new Promise((wake) => setTimeout(wake, 200));
    return replies.filter((reply) => reply.bodyUsed).length;
  });
  assert.ok(held >= 2);
  assert.equal(await page.textContent("#behavior"), "edge");
  assert.match(await page.textContent("#chart"), /rate 1: cycling/);
});

test("Step, Run and Pause move the path and the loss together", async (t) => {
  const page = await visit(t, { state: { ...BOWL, steps: 12 } });
  await shows(page, "#counter", /step 12 of 12/);
  await page.click("#step");
  await shows(page, "#chart", /w = −0\.4.*0\.16 at step 1/);
  await page.click("#run");
  await shows(page, "#counter", /step [2-9] of/);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.click("#rewind");
  await shows(page, "#chart", /1 at step 0/);
  await page.waitForTimeout(700);
  assert.equal(await page.textContent("#counter"), "step 0 of 12");
  await page.click("#run");
  await shows(page, "#chart", /at step 12/);
  await shows(page, "#run", /Run/);
});

test("the tour visits the four regimes, by keyboard", async (t) => {
  const page = await visit(t, { reducedMotion: "reduce" });
  await shows(page, "#behavior", /overshoot/);
  await page.locator("#tour-start:enabled").waitFor();
  await page.keyboard.press("Tab");
  for (const regime of [/tiny/, /sweet spot/, /overshoot/, /divergent/]) {
    await page.keyboard.press("Enter");
    await shows(page, "#behavior", regime);
    assert.ok(await page.isVisible("#tour"));
  }
  await page.keyboard.press("Enter");
  assert.ok(await page.isHidden("#tour"));
});
