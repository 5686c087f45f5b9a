// Opens pages from disk in headless Chromium, and runs the program to compare them with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PLAYGROUND = inCheckout("web/gomaze.html");
export const shared = (path) => inCheckout(`../shared/${path}`);
const PROGRAM = process.env.GOMAZE ?? inCheckout("target/debug/gomaze");

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const folder = mkdtempSync(join(tmpdir(), "gomaze-web-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function scratch(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export function gomaze(...args) {
  return execFileSync(PROGRAM, args, { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, XDG_CACHE_HOME: folder } });
}

/** In a profile of its own. The test fails on any error in the page, or any request to the network. */
export async function open(test, path, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 900 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(https?|wss?):/.test(request.url()) && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(path).href + hash);
  await ready(page);
  return page;
}

export async function ready(page) {
  await page.locator("#starting").waitFor({ state: "detached" });
  await page.locator("canvas:visible").first().waitFor();
}

/** Waits until `look` gives what is expected, since the page answers in its own time. */
export async function eventually(look, expected) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    try {
      const seen = await look();
      return expected instanceof RegExp ? assert.match(seen, expected) : assert.deepEqual(seen, expected);
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
    }
  }
}

export function says(page, selector, expected) {
  return eventually(() => page.locator(selector).first().textContent(), expected);
}

/** Where a point is on the screen, on a square board of stones with this side. */
export async function spot(board, side, x, y) {
  const box = await board.boundingBox();
  const place = (at) => ((33 + 24 * at) * box.width) / (66 + 24 * (side - 1));
  return [box.x + place(x), box.y + place(y)];
}

export async function drop(page, ...paths) {
  const files = paths.map((path) => [path.split(/[\\/]/).at(-1), readFileSync(path).toString("base64")]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

/** Clicks a button, and gives the path of the file that it saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name, exact: true }).click()]);
  await download.saveAs(scratch(download.suggestedFilename()));
  return scratch(download.suggestedFilename());
}

/** The cost and the iterations of each search on a page. */
export async function raced(page) {
  const figures = (caption) => /^cost ([\d.]+) .*, ([\d,]+) iteration/.exec(caption).slice(1);
  return (await page.locator(".caption").allTextContents()).map((text) => figures(text).map((figure) => Number(figure.replaceAll(",", ""))));
}

/** The same from the command line. */
export function solved(...args) {
  return JSON.parse(gomaze("solve", ...args, "--json")).results.map(({ cost, iterations }) => [Number(cost.toFixed(2)), iterations]);
}

export function rowsOf(table) {
  return table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}
