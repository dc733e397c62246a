// A server that is down, slow or locked.

import assert from "node:assert/strict";
import { test } from "node:test";

import { enter, eventually, serve, settled, shows, visit } from "./support.js";

const KEY = "a key for this test";

test("after the server has been away, everything comes back by itself", async (t) => {
  const page = await visit(t, { refused: "FAILED" });
  await settled(page);
  await page.route("**/*", (route) => route.abort());
  await enter(page, "#formula", "5w^2");
  await shows(page, "#connection", /did not answer/);
  assert.ok(await page.isHidden("#behavior"));
  await page.unroute("**/*");
  await shows(page, "#behavior", /divergent/);
  await shows(page, "#fences", /2\/λ = 0\.2/);
  await page.locator("#connection").waitFor({ state: "hidden" });
  assert.ok(await page.isHidden("#error"));
});

test("examples, practice and the tour outlast a failed list of presets", async (t) => {
  const prepare = (page) => page.route("**/presets", (route) => route.fulfill({ status: 502 }), { times: 1 });
  const page = await visit(t, { refused: 502, prepare });
  await shows(page, "#statement", /minimises/);
  await shows(page, "#preset", /Rosenbrock/);
  await page.click("#tour-start");
  await shows(page, "#behavior", /tiny/);
});

test("a server's key is asked for, kept for the tab, and never put in the URL", async (t) => {
  const page = await visit(t, { url: await serve("--api-key", KEY), refused: 401 });
  await page.getByLabel("Enter this server’s key").and(page.locator(":focus")).waitFor();
  await page.keyboard.type("wrong\n");
  await shows(page, "#connection", /not this server’s key/);
  await page.fill("#key", KEY);
  await page.press("#key", "Enter");
  await shows(page, "#behavior", /overshoot/);
  await page.reload();
  await shows(page, "#statement", /minimises/);
  await eventually(() => assert.match(page.url(), /learning_rate/));
  assert.doesNotMatch(page.url(), /key/);
  assert.ok(await page.isHidden("#connection"));
});

test("the key is asked for when only some routes are public", async (t) => {
  const url = await serve("--api-key", KEY, "--public", "/trajectory", "--public", "/presets");
  const page = await visit(t, { url, refused: 401 });
  await shows(page, "#behavior", /overshoot/);
  await page.fill("#key", KEY);
  await page.press("#key", "Enter");
  await shows(page, "#zones", /sweet spot/);
});
