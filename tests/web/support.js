// The program on loopback, and pages in headless Chromium or Firefox that must stay free of errors.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

const PROGRAM = process.env.STEPSIZE_PROGRAM ?? "target/debug/stepsize";

/** A server on a free port, and its origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

/** Starts the program until the tests end, and returns its origin. */
export async function serve(...flags) {
  const { server, origin } = await listen();
  await once(server.close(), "close");
  const program = spawn(PROGRAM, ["serve", "--listen", new URL(origin).host, ...flags], { stdio: "ignore" });
  after(() => program.kill());
  const isUp = () => fetch(`${origin}/health`).catch(() => false);
  await eventually(async () => assert.ok(await isUp(), `${PROGRAM} did not start`));
  return origin;
}

/** Repeats a check until it holds. */
export async function eventually(check) {
  for (let tries = 600; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await sleep(25);
    }
  }
}

const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));

export const origin = await serve();
const found = (...names) => names.flatMap(onPath).find(existsSync);
const isFirefox = process.env.STEPSIZE_BROWSER === "firefox";
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: found("firefox", "firefox-esr") })
  : chromium.launch({
      executablePath: found("chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic"],
    }));
after(() => browser.close());

const requests = new EventEmitter();

/** Runs in each page, since Firefox's driver shows neither a request's body nor a download. */
function noteWhatLeaves() {
  const [send, link] = [fetch, URL.createObjectURL];
  globalThis.fetch = (path, options) => {
    if (typeof options?.body === "string") globalThis.noteRequest(String(path), options.body);
    return send(path, options);
  };
  URL.createObjectURL = (blob) => link((globalThis.lastFile = blob));
}

/** The JSON of the page's next request that is wanted. */
export async function nextRequest(page, isWanted) {
  for await (const [sender, path, body] of on(requests, "sent", { signal: AbortSignal.timeout(30_000) })) {
    if (sender === page && isWanted(path, JSON.parse(body))) return JSON.parse(body);
  }
}

/**
 * Opens a URL, or the playground with a state in its URL. The test fails on any error in the console, but for the
 * browser's own line about a reply with a status (or network error) in `refused`, and on any request to a host that it did not start.
 */
export async function visit(test, { state = {}, url, refused, prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  const written = Object.entries(state).map(([name, value]) => [name, JSON.stringify(value)]);
  const address = url ?? `${origin}/#${new URLSearchParams(written)}`;
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => {
    if (
      line.type() === "error" &&
      ![refused]
        .flat()
        .some((status) => line.text().includes(`status of ${status}`) || line.text().includes(`ERR_${status}`))
    )
      faults.push(line.text());
  });
  page.on("request", (request) => {
    if (![origin, new URL(address).origin].includes(new URL(request.url()).origin)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.exposeFunction("noteRequest", (path, body) => requests.emit("sent", page, path, body));
  await page.addInitScript(noteWhatLeaves);
  await prepare?.(page);
  await page.goto(address);
  return page;
}

/** Waits until an element's text matches. */
export const shows = (page, selector, pattern) =>
  eventually(async () => assert.match((await page.locator(selector).allTextContents()).join("\n"), pattern));

/** Waits until a field holds a value. */
export const holds = (page, selector, value) =>
  eventually(async () => assert.equal(await page.inputValue(selector), value));

export const chooseView = (page, name) => page.locator("#views").getByText(name, { exact: true }).click();

export const file = (name, text, encoding = "utf8") => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text, encoding),
});

/** Types into a field, and leaves it. */
export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.locator(selector).blur();
}

/** Waits until the chart and the verdict belong to the controls. */
export const settled = (page) => page.locator("#stage:not(.is-waiting, .is-stale) #chart svg").first().waitFor();

/** The text of the file that a click saves. */
export async function saved(page, selector) {
  if (isFirefox) {
    await page.evaluate(() => delete globalThis.lastFile);
    await page.click(selector);
    await page.waitForFunction(() => globalThis.lastFile);
    return page.evaluate(() => globalThis.lastFile.text());
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFile(await download.path(), "utf8");
}
