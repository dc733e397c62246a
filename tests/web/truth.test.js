// What is shown agrees with the controls, in every state.

import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseView, enter, eventually, file, holds, nextRequest, origin, settled, shows, visit } from "./support.js";

const VALLEY = { loss: "x^2 + 10y^2", start: { x: 3, y: -2 }, learning_rate: 0.02, steps: 20 };
const LOG = [1, 2, 3, 4, 5, 6].map((n) => `${n},${4 ** n},${1 / n}`).join("\n");

/** The next request for a chart from a route. */
const nextChart = (page, route) => nextRequest(page, (path, body) => path.endsWith(route) && body.format === "svg");

test("a frame of a long run is exact", async (t) => {
  const page = await visit(t, { state: { loss: "w^2", start: 1, learning_rate: 0.25, steps: 900, max_points: 10 } });
  await settled(page);
  await page.click("#rewind");
  for (let step = 0; step < 3; step++) await page.click("#step");
  await shows(page, "#counter", /step 3 of 900/);
  await shows(page, "#chart", /w = 0\.125.*0\.0156\d* at step 3/);
});

test("a rate that has no bearing is switched off, and an example outlasts a change of view", async (t) => {
  const page = await visit(t);
  await page.selectOption("#preset", "three_rates");
  await shows(page, "#no-rate", /its own rate/);
  await settled(page);
  assert.ok(await page.isDisabled("#rate"));
  assert.equal(await page.textContent("#behavior"), "");
  const picture = await page.innerHTML("#chart");
  await chooseView(page, "Parameters");
  await shows(page, "#chart", /Step by step/);
  assert.ok(await page.isEnabled("#rate"));
  await chooseView(page, "Optimisers");
  await eventually(async () => assert.equal(await page.innerHTML("#chart"), picture));
});

test("the race takes the optimiser's settings, before and after it is opened", async (t) => {
  const page = await visit(t, { state: { ...VALLEY, optimizer: "nesterov" } });
  await enter(page, "#beta", "0.4");
  const betaAfter = async (act) => {
    const [{ runs }] = await Promise.all([nextChart(page, "/compare"), act()]);
    return runs.find(({ label }) => label === "Nesterov").optimizer.nesterov.beta;
  };
  assert.equal(await betaAfter(() => chooseView(page, "Optimisers")), 0.4);
  assert.equal(await betaAfter(() => enter(page, "#beta", "0.6")), 0.6);
});

test("an edited formula or scaling keeps the start, the rate and the optimiser", async (t) => {
  const page = await visit(t, { state: { ...VALLEY, optimizer: "adam" } });
  await settled(page);
  await enter(page, "#formula", "x^2 + 5y^2 + z^2");
  await shows(page, "#starts", /Start of z/);
  await holds(page, "#optimizer", "adam");
  await holds(page, "#starts label:nth-child(2) input", "-2");
  await holds(page, "#rate", "0.02");
  await page.selectOption("#preset", "hours_zig_zag");
  await settled(page);
  await page.selectOption("#optimizer", "momentum");
  await enter(page, "#starts label:first-child input", "7");
  await page.selectOption("#scaling", "min_max");
  await settled(page);
  await holds(page, "#starts label:first-child input", "7");
  await holds(page, "#rate", "0.035");
  await holds(page, "#optimizer", "momentum");
});

test("a log can be read by another column, as a table, or left", async (t) => {
  const page = await visit(t, { state: VALLEY });
  await page.setInputFiles("#file", file("run.csv", `step,loss,other\n${LOG}`));
  await shows(page, "#summary", /diverges/);
  await enter(page, "#column", "other");
  await eventually(async () => assert.doesNotMatch(await page.textContent("#summary"), /diverges/));
  await page.click("#leave-log");
  await holds(page, "#formula", VALLEY.loss);
  await shows(page, "#chart", /The path/);
  await page.selectOption("#model", "log");
  await page.selectOption("#model", "least_squares");
  await shows(page, "#starts", /Start of loss/);
});

test("the fields that a table's error names have controls", async (t) => {
  const page = await visit(t, { refused: 422 });
  await page.setInputFiles("#file", file("gaps.csv", "a,b,y\n1,5,2\n2,3,\n3,8,6\n4,1,8\n5,2,10"));
  await shows(page, "#error", /missing/);
  await page.check("#missing[aria-invalid]");
  await shows(page, "#starts", /Start of b/);
  await enter(page, "#features", "a");
  await shows(page, "#starts", /^Start of aStart of intercept$/);
});

test("Back undoes each change, and the tour gives back what it found", async (t) => {
  const page = await visit(t, { state: VALLEY, reducedMotion: "reduce" });
  await settled(page);
  await enter(page, "#formula", "x^4 + y^2");
  await settled(page);
  await page.click("#tour-start");
  await page.click("#tour-next");
  await page.click("#tour-close");
  await holds(page, "#formula", "x^4 + y^2");
  await enter(page, "#rate", "0.01");
  await page.selectOption("#preset", "case_c");
  await page.goBack();
  await holds(page, "#rate", "0.01");
  await page.goBack();
  await holds(page, "#rate", "0.02");
  await page.goForward();
  await holds(page, "#rate", "0.01");
});

test("a table too large for a link outlasts a reload", async (t) => {
  const page = await visit(t);
  const rows = Array.from({ length: 3000 }, (_, row) => `${row / 1000},${row / 500}`);
  await page.setInputFiles("#file", file("long.csv", `size,y\n${rows.join("\n")}`));
  await shows(page, "#starts", /Start of size/);
  await page.reload();
  await shows(page, "#starts", /Start of size/);
  await shows(page, "#file-name", /long\.csv/);
});

test("on a slow line, two starts that are set in turn both hold", async (t) => {
  const page = await visit(t, { state: VALLEY });
  await settled(page);
  const held = [];
  await page.route("**/trajectory", (route) => held.push(route));
  await enter(page, "#starts label:first-child input", "5");
  await enter(page, "#starts label:last-child input", "6");
  await page.locator(".is-waiting").waitFor();
  await eventually(async () =>
    assert.equal(await page.locator("#verdict").evaluate((box) => getComputedStyle(box).opacity), "0.4"),
  );
  for (const route of held) await route.continue();
  await settled(page);
  await holds(page, "#starts label:first-child input", "5");
  await holds(page, "#starts label:last-child input", "6");
});

test("practice forgets the mark of a changed answer, and outlasts a reload", async (t) => {
  const page = await visit(t);
  const [answer, feedback] = ["#questions div:first-child input", "#questions div:first-child .feedback"];
  await page.fill(answer, "123456");
  await page.press(answer, "Enter");
  await shows(page, "#score", /points/);
  await page.fill(answer, "7");
  await shows(page, "#score", /^$/);
  await shows(page, feedback, /^$/);
  const statement = await page.textContent("#statement");
  await page.reload();
  await holds(page, answer, "7");
  assert.equal(await page.textContent("#statement"), statement);
});

test("one extreme rate leaves the slider's scale alone", async (t) => {
  const page = await visit(t);
  await shows(page, "#zones", /overshoot/);
  const zones = await page.innerHTML("#zones");
  await enter(page, "#rate", "1e9");
  await shows(page, "#behavior", /divergent/);
  assert.equal(await page.innerHTML("#zones"), zones);
  await page.click("#suggested");
  await holds(page, "#rate", "0.5");
});

test("the training loop's controls reach the run", async (t) => {
  const page = await visit(t, { state: { loss: "w^2", start: 4, learning_rate: 0.5, steps: 2 } });
  await page.click("#loop summary");
  await page.selectOption("#clip", "value");
  await shows(page, "#chart text", /^w = 3$/m);
  await enter(page, "#warmup", "1");
  await shows(page, "#chart text", /^w = 3\.5$/m);
  await enter(page, "#weight_decay", "0.25");
  await shows(page, "#chart text", /^w = 3$/m);
  await page.selectOption("#schedule", "list");
  await enter(page, "#schedule-value", "2, 1");
  await shows(page, "#chart text", /^w = 2$/m);
  await page.selectOption("#preset", "four_points_slow");
  const [{ noise }] = await Promise.all([nextRequest(page, (_, body) => body.noise), enter(page, "#batch", "2")]);
  assert.deepEqual(noise, { minibatch: { size: 2 } });
});

test("the map is coarse and then fine, zooms, and opens a cell's run", async (t) => {
  const page = await visit(t, { state: VALLEY });
  const [coarse] = await Promise.all([nextChart(page, "/phase-map"), chooseView(page, "Map")]);
  assert.equal(coarse.x.count, 30);
  await shows(page, "#chart", /150 × 100/);
  const { x, y, width, height } = await page.locator("#chart .cells").boundingBox();
  await page.mouse.move(x + width / 2, y + height - 1);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height / 2, { steps: 3 });
  const [zoomed] = await Promise.all([nextChart(page, "/phase-map"), page.mouse.up()]);
  assert.ok(zoomed.x.from > 10 * coarse.x.from && zoomed.x.to === coarse.x.to && Math.abs(zoomed.y.to - 0.5) < 0.02);
  await settled(page);
  await shows(page, "#chart", /150 × 100/);
  const area = await page.locator("#chart .cells").boundingBox();
  await page.mouse.click(area.x + area.width - 2, area.y + 1.5);
  await holds(page, "#rate", String(zoomed.x.to));
  await holds(page, "#beta", String(zoomed.y.to));
  await shows(page, "#behavior", /divergent/);
});

/** As version 0.1.0 wrote them, each with what it must show. */
const LINKS = {
  "loss=w%5E2&start=1&learning_rate=0.85&steps=15&view=path": /w = −0\.004748.*at step 15rate 0\.85/,
  "loss=x%5E2+%2B+10y%5E2&start=%7B%22x%22%3A1%2C%22y%22%3A2%7D&learning_rate=1%2F20&steps=2&optimizer=%7B%22momentum%22%3A%7B%22beta%22%3A0.5%7D%7D&view=path&log=true":
    /x = 0\.76, y = −1/,
  "loss=w%5E2&start=1&learning_rate=0.1&steps=5&runs=%5B%7B%22label%22%3A%22Plain%22%2C%22optimizer%22%3A%22gd%22%7D%2C%7B%22label%22%3A%22Newton%22%2C%22optimizer%22%3A%22newton%22%7D%5D&tune=false&view=compare":
    /Plain \(rate 0\.1\)Newton \(rate 0\.1\)/,
  "loss=w%5E2&start=1&steps=10&learning_rate=0.5&learning_rates=%5B0.01%2C0.3%5D&view=sweep": /best: 0\.3/,
  "loss=x%5E2%2F2&learning_rate=1&at=3&claimed=2x&view=gradient&example=check_the_gradient": /the claim, slope 6/,
};

test("links of the first release open the same run", async (t) => {
  const page = await visit(t);
  for (const [fragment, pattern] of Object.entries(LINKS)) {
    await page.goto(`${origin}/#${fragment}`);
    await shows(page, "#chart", pattern);
  }
});
