// Stating a problem: presets, formulas, files and the start.

import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseView, file, holds, origin, settled, shows, visit } from "./support.js";

test("every preset opens, with the chart that its request describes", async (t) => {
  const page = await visit(t);
  const { lessons, losses } = await (await fetch(`${origin}/presets`)).json();
  await shows(page, "#behavior", /overshoot/);
  await shows(page, "#preset", /Rosenbrock/);
  const offered = await page.locator("#preset optgroup option").evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(offered.length > 40 && losses.every(({ name }) => offered.includes(name)));
  for (const name of offered) {
    await page.selectOption("#preset", name);
    await settled(page);
    const { route, request } = lessons.find((lesson) => lesson.name === name) ?? {};
    if (route !== "/trajectory") continue;
    const { verdict } = await (await fetch(origin + route, { method: "POST", body: JSON.stringify(request) })).json();
    assert.equal(await page.getAttribute("#behavior", "data-behavior"), verdict.behavior, name);
  }
});

test("a preset that was changed can be chosen again", async (t) => {
  const page = await visit(t);
  await page.selectOption("#preset", "case_b");
  await page.getByRole("button", { name: "2/λ" }).click();
  await shows(page, "#preset option:checked", /^Changed: Case B/);
  await page.selectOption("#preset", "case_b");
  await holds(page, "#rate", "0.3");
});

test("a bad formula is pointed at, and a good one clears it", async (t) => {
  const page = await visit(t, { refused: 422 });
  await page.fill("#formula", "θ^2 + ) 3");
  await shows(page, "#formula-error mark", /^\)$/);
  assert.equal(await page.getAttribute("#formula", "aria-invalid"), "true");
  await page.fill("#formula", "<img src=x onerror=alert(1)>");
  await shows(page, "#formula-error code", /<img src=x/);
  await page.fill("#formula", "x^2 + 10y^2");
  await shows(page, "#starts", /Start of x.*Start of y/);
  assert.ok(await page.isHidden("#formula-error"));
});

test("a start outside a new formula's domain can be corrected", async (t) => {
  const page = await visit(t, { refused: 422 });
  await page.fill("#formula", "x - log(x - y)");
  await page.getByLabel("Start", { exact: true }).fill("3, 1");
  await shows(page, "#starts", /Start of x.*Start of y/);
  assert.ok(await page.isHidden("#error"));
});

test("a click moves the start", async (t) => {
  const page = await visit(t, { state: { loss: "x^2 + 3y^2", start: 1, learning_rate: 0.1 } });
  const area = page.locator("#chart .window");
  const { width, height } = await area.boundingBox();
  await area.click({ position: { x: width / 4, y: height / 2 } });
  await holds(page, "#starts label:last-child input", "0");
  const x = Number(await page.inputValue("#starts label:first-child input"));
  assert.ok(-1 < x && x < -0.5, String(x));
});

test("a table is fitted at a safe rate, and can be scaled", async (t) => {
  const page = await visit(t);
  await shows(page, "#behavior", /overshoot/);
  await page.setInputFiles("#file", file("sizes.csv", "größe;<b>preis</b>\n1;2,5\n2;4,5\n3;5,5\n4;8,5\n", "latin1"));
  await shows(page, "#starts", /Start of größe.*Start of intercept/);
  await holds(page, "#rate", "0.06");
  await page.selectOption("#scaling", "standard");
  await page.getByRole("button", { name: "1/λ = 0.5" }).click();
  await shows(page, "#behavior", /one step/);
  // By hand: the slope is 9.5/5, and the line goes through the means, (2.5, 5.25).
  await shows(page, "#fitted", /own units: <b>preis<.b> = 1\.9 × größe \+ 0\.5$/);
});

test("a dropped log is diagnosed", async (t) => {
  const page = await visit(t);
  await shows(page, "#behavior", /overshoot/);
  await page.evaluate(() => {
    const [dataTransfer, lines] = [new DataTransfer(), [1, 2, 3, 4, 5, 6].map((n) => `Epoch ${n}: loss = ${4 ** n}\n`)];
    dataTransfer.items.add(new File(lines, "train.log"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shows(page, "#verdict", /diverges: lower the rate.*rate is too high/s);
  assert.ok(await page.isHidden("#slider"));
});

test("optimisers are compared, at one rate or each at its best", async (t) => {
  const page = await visit(t, { state: { loss: "x^2 + 10y^2", learning_rate: 0.02 } });
  await chooseView(page, "Optimisers");
  await shows(page, "#chart", /Plain \(rate 0\.02\).*Adam \(rate 0\.02\)/);
  await page.getByRole("checkbox", { name: "Newton" }).check();
  await page.check("#tune");
  await shows(page, "#chart", /Newton \(rate 1\)/);
  await shows(page, "#summary", /^From best to worst: Newton/);
});

test("the fitted line names an inline table's feature, and only beside its own run", async (t) => {
  // One step of 1/λ lands on y = 2x.
  const loss = { least_squares: { x: [1, -1], y: [2, -2], intercept: false } };
  const page = await visit(t, { state: { loss, start: 0, learning_rate: 0.5, steps: 1 } });
  await shows(page, "#fitted", /y = 2 × x$/);
  await chooseView(page, "Every rate");
  await shows(page, "#fitted", /^$/);
});
