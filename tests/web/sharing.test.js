// Links, commands and files that leave the page, and other pages that use the API.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { chooseView, eventually, holds, listen, origin, shows, visit } from "./support.js";

test("a shared URL brings back the same picture", async (t) => {
  const page = await visit(t);
  await page.fill("#formula", "x^2 + 10y^2");
  await page.selectOption("#optimizer", "momentum");
  await page.fill("#beta", "0.4");
  await page.fill("#rate", "1/30");
  await chooseView(page, "Parameters");
  await eventually(() => assert.match(decodeURIComponent(page.url()), /1\/30.*0\.4.*view=parameters/));
  const other = await visit(t, { url: page.url() });
  await holds(other, "#formula", "x^2 + 10y^2");
  await eventually(async () => assert.equal(await other.innerHTML("#chart"), await page.innerHTML("#chart")));
});

test("a damaged URL gets a message, and the page still works", async (t) => {
  const state = { loss: { bowl: 7 }, learning_rate: [], optimizer: null, runs: 3, view: "__proto__", noise: null };
  const page = await visit(t, { state, refused: 422 });
  await page.locator("#error").waitFor();
  await page.selectOption("#preset", "case_c");
  await shows(page, "#behavior", /one step/);
});

test("the copied command gives the run that is shown", async (t) => {
  const loss = { least_squares: { csv: "Ann's $HOME,y\n1,2\n2,4\n", intercept: false } };
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, { state: { loss, learning_rate: 0.1, steps: 2 }, permissions });
  await shows(page, "#behavior", /sweet spot/);
  await page.click("#copy-curl");
  await shows(page, "#shared", /Copied/);
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const reply = execFileSync("sh", ["-c", command], { stdio: "pipe", env: { PATH: process.env.PATH } });
  assert.deepEqual(Object.keys(JSON.parse(reply).series.parameters), ["Ann's $HOME"]);
});

test("CSV and SVG are saved", async (t) => {
  const page = await visit(t);
  await shows(page, "#behavior", /overshoot/);
  for (const [format, opening] of Object.entries({ csv: /^step,w,loss/, svg: /^<svg .*<title>Gradient descent/ })) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#save-${format}`)]);
    assert.equal(download.suggestedFilename(), `trajectory.${format}`);
    assert.match(await readFile(await download.path(), "utf8"), opening);
  }
});

test("a page of another origin can fetch an answer, read an error and show a chart", async (t) => {
  const html = `<link rel="icon" href="data:,"><img src="${origin}/trajectory?loss=w^2&learning_rate=0.7">`;
  const other = await listen((_, reply) => reply.setHeader("Content-Type", "text/html").end(html));
  t.after(() => other.server.close().closeAllConnections());
  const page = await visit(t, { url: other.origin, refused: 422 });
  const classify = (request) =>
    page.evaluate(
      async ([url, body]) =>
        (await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body })).json(),
      [`${origin}/classify`, JSON.stringify(request)],
    );
  assert.equal((await classify({ loss: "w^2", learning_rate: 1 })).behavior, "edge");
  assert.equal((await classify({ loss: "w^2", lr: 1 })).code, "unknown_field");
  assert.equal(await page.locator("img").evaluate((image) => image.naturalWidth), 960);
});
