// The description as a page: its examples work as they stand.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { origin, visit } from "./support.js";

/** @import { Locator, Page } from "playwright-core" */

/** Unfolds an operation. */
async function unfold(/** @type {Page} */ page, /** @type {string} */ id) {
  const operation = page.locator(`.opblock[id$="-${id}"]`);
  await operation.locator(".opblock-summary-control").click();
  await operation.locator(".execute").waitFor();
  return operation;
}

async function execute(/** @type {Page} */ page, /** @type {Locator} */ operation) {
  const [reply] = await Promise.all([page.waitForEvent("response"), operation.locator(".execute").click()]);
  return reply;
}

test("a table's example works, and its query does not overrule a JSON body", async (context) => {
  const page = await visit(context, { url: `${origin}/docs` });
  for (const id of ["postTrajectory", "postCompare", "postPhaseMap", "postGradeBatch"]) {
    const operation = await unfold(page, id);
    const asJson = await execute(page, operation);
    assert.deepEqual([asJson.status(), new URL(asJson.url()).search], [200, ""], id);
    await operation.locator(".body-param-content-type select").selectOption("text/csv");
    assert.equal((await execute(page, operation)).status(), 200, id);
  }
});

test("Execute is within a screen of an operation's top", async (context) => {
  const page = await visit(context, { url: `${origin}/docs` });
  for (const id of ["postTrajectory", "getTrajectory"]) {
    const operation = await unfold(page, id);
    const [top, button] = await Promise.all([operation.boundingBox(), operation.locator(".execute").boundingBox()]);
    assert.ok(top && button && button.y - top.y < 800, id);
  }
});

test("a number in a query may be a fraction", async (context) => {
  const page = await visit(context, { url: `${origin}/docs` });
  const operation = await unfold(page, "getClassify");
  await operation.getByPlaceholder("learning_rate").fill("1/20");
  await operation.getByPlaceholder("start").fill("1,2");
  assert.equal((await execute(page, operation)).status(), 200);
});

test("a question bank downloads as the bytes that were sent", async (context) => {
  const page = await visit(context, { url: `${origin}/docs` });
  const operation = await unfold(page, "postExercisesAs");
  await operation.locator('tr[data-param-in="path"] select').selectOption("qti");
  const reply = await execute(page, operation);
  const [download] = await Promise.all([page.waitForEvent("download"), operation.getByText("Download file").click()]);
  const sent = await fetch(reply.url(), { method: "POST", body: reply.request().postData() });
  assert.deepEqual(await readFile(await download.path()), Buffer.from(await sent.arrayBuffer()));
});
