// What only a browser can measure: accessibility, overflow, and labels that collide.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { chooseView, origin, shows, visit } from "./support.js";

async function assertAccessible(page) {
  await page.locator(".is-waiting, #scale.is-outdated").first().waitFor({ state: "detached" });
  await page.evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished.catch(() => {}))));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
  assert.deepEqual(found, []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}

for (const [width, colorScheme] of [1280, 390].flatMap((width) => ["light", "dark"].map((scheme) => [width, scheme]))) {
  test(`axe finds nothing at ${width} pixels, ${colorScheme}`, async (t) => {
    const page = await visit(t, {
      viewport: { width, height: 844 },
      colorScheme,
      reducedMotion: "reduce",
      refused: 422,
    });
    await page.click("#tour-start");
    await page.locator("#questions input").first().waitFor();
    await page.click("#reveal");
    await shows(page, "#score", /points/);
    await page.locator("#solution:not(.is-outdated) math").first().waitFor();
    const paper = await page.getAttribute("#chart svg > rect", "fill");
    assert.equal(paper === "#ffffff", colorScheme === "light");
    await assertAccessible(page);
    await page.selectOption("#preset", "hours_guard");
    await chooseView(page, "Optimisers");
    await shows(page, "#summary", /From best/);
    await page.fill("#formula", "2 +");
    await page.locator("#formula-error").waitFor();
    await assertAccessible(page);
    await page.goto(`${origin}/teach`);
    await page.selectOption("#template", "own");
    await shows(page, "#preview", /q3/);
    await assertAccessible(page);
  });
}

/** Runs in the page. Lists the labels of a chart that overlap or stick out. */
function misplacedLabels(markup) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  document.body.replaceChildren(svg);
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((label) => [label.textContent, label.getBoundingClientRect()]);
  // A box is taller than its letters, so two may share a pixel or two.
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return labels.flatMap(([text, box], place) => {
    const isInside =
      box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    const covered = labels.slice(0, place).filter(([, other]) => overlap(box, other));
    return [...(isInside ? [] : [`${text} is cut off`]), ...covered.map(([other]) => `${text} covers ${other}`)];
  });
}

const WIDE = "W".repeat(200);
const axis = (vary, from, to, scale) => ({ vary, from, to, scale, count: 12 });
const EXTREMES = [
  ["/trajectory", { loss: "w^2", learning_rate: 0.7, steps: 0 }],
  ["/trajectory", { loss: "w^2", learning_rate: 0.7, start: 1e-150 }],
  ["/trajectory", { loss: "(w - 1e12)^2", learning_rate: 0.7, start: 1e12 + 1 }],
  ["/trajectory", { loss: "x^2 + 3y^2", learning_rate: 0.4, start: [1e153, -1e150] }],
  ["/trajectory", { loss: "w^2", learning_rate: 1.5, steps: 2000, chart: "parameters" }],
  ["/compare", { loss: "rosenbrock", learning_rate: 0.001, runs: [{ label: WIDE }, { label: "@m".repeat(90) }] }],
  ["/gradient", { loss: { least_squares: { csv: `${WIDE},b,y\n1,2,3\n2,1,5\n3,5,4` } } }],
  ["/classify", { loss: "1e-200 w^2", learning_rate: 3e199, optimizer: "nesterov" }],
  ["/sweep", { loss: "w^2", learning_rates: { log: { from: 1e-300, to: 1e300, count: 31 } }, curves: true }],
  ["/phase-map", { loss: "double_well", x: axis("learning_rate", 1e-9, 10, "log"), y: axis("start.x", -2, 2) }],
  ["/landscape", { loss: "himmelblau" }],
  ["/diagnose", { loss: [1, 4, 16, 64, 256, "NaN"] }],
];

test("no label of a chart collides or is cut off", async (t) => {
  const page = await visit(t, { url: "about:blank" });
  const { lessons } = await (await fetch(`${origin}/presets`)).json();
  const drawable = lessons.filter(({ route }) => !["/explain", "/grade", "/exercises"].includes(route));
  const faults = [];
  for (const [route, request] of [...drawable.map(({ route, request }) => [route, request]), ...EXTREMES]) {
    for (const width of [280, 390, 620, undefined]) {
      const body = JSON.stringify({ ...request, width, format: "svg" });
      const reply = await fetch(origin + route, { method: "POST", body });
      assert.equal(reply.status, 200, body);
      const found = await page.evaluate(misplacedLabels, await reply.text());
      faults.push(...found.map((fault) => `${fault}: ${route} ${body}`));
    }
  }
  assert.deepEqual(faults, []);
});
