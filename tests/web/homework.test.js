// The worked solution and the practice question.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shows, visit } from "./support.js";

test("the worked solution is typeset, and follows the rate", async (t) => {
  const page = await visit(t, { state: { loss: "24.5w^2", start: 1, learning_rate: 0.01 } });
  await shows(page, "#solution", /0\.51/);
  await page.getByRole("button", { name: "2/λ" }).click();
  await shows(page, "#solution:not(.is-outdated) mfrac", /^249$/m);
  const fraction = page.locator("#solution mfrac").first();
  const [above, below] = await fraction.evaluate(({ children }) =>
    [...children].map((part) => part.getBoundingClientRect().top),
  );
  assert.ok(above < below);
});

test("an answer is graded, and the key is shown only when asked for", async (t) => {
  const page = await visit(t);
  const [answer, feedback] = ["#questions div:first-child input", "#questions div:first-child .feedback"];
  await page.fill(answer, "123456");
  await page.press(answer, "Enter");
  await shows(page, feedback, /not right/);
  assert.doesNotMatch(await page.textContent(feedback), /The answer is/);
  await page.click("#reveal");
  await shows(page, feedback, /The answer is/);
  await page.fill(answer, (await page.textContent(feedback)).match(/The answer is (.*)\.$/)[1]);
  await page.press(answer, "Enter");
  await shows(page, feedback, /^Right/);
  await shows(page, "#score", /^1 of \d+ points/);
  await page.click("#another");
  await shows(page, "#score", /^$/);
});
