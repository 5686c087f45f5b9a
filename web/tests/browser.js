// Opens pages from disk in a headless browser, and runs the program to compare them with.
// The browser is Chromium, or Firefox with BROWSER=firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { chromium, firefox } from "playwright-core";

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PLAYGROUND = inCheckout("web/gomaze.html");
export const shared = (path) => inCheckout(`../shared/${path}`);
const PROGRAM = process.env.GOMAZE ?? inCheckout("target/debug/gomaze");
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 60_000);

const folder = mkdtempSync(join(tmpdir(), "gomaze-web-"));
const downloadsPath = mkdtempSync(join(folder, "downloads-"));
const isFirefox = process.env.BROWSER === "firefox";
const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
// The channel "moz-firefox" drives an ordinary Firefox, through WebDriver BiDi. Playwright is held
// at 1.64, since later versions send a command that Firefox 153 does not know.
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr"), downloadsPath })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 390, height: 720 }, ...(isFirefox ? {} : { hasTouch: true, isMobile: true }) };
export const needsFingers = { skip: isFirefox && "only Chromium can be sent several fingers" };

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
  const faults = [];
  context.setDefaultTimeout(TIMEOUT_MS);
  context.on("page", (page) => {
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(https?|wss?):/.test(request.url()) && faults.push(request.url()));
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return newTab(context, pathToFileURL(path).href + hash);
}

/** The same page in the same profile. */
export function anotherTab(page) {
  return newTab(page.context(), page.url());
}

async function newTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await ready(page);
  return page;
}

/** A test can reload sooner than a person could, so it first lets the page's queue of writes run out. */
export async function reload(page) {
  await page.evaluate(async () => {
    const opening = indexedDB.open("gomaze");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    // Each read waits for the write before it, and a change queues only a few.
    for (let reads = 0; reads < 8; reads++) {
      await new Promise((resolve) => (opening.result.transaction("work").objectStore("work").count().onsuccess = resolve));
    }
  });
  await page.reload();
  await ready(page);
}

async function ready(page) {
  await page.locator("#starting").waitFor({ state: "detached" });
  // The boards take their places once the race is in.
  await page.locator("#race[aria-busy=true]").waitFor({ state: "detached" });
  await page.locator("canvas:visible").first().waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/** Puts fingers down, moves them and lifts them. Each step gives the place of every finger. */
export async function touch(page, ...steps) {
  const device = await page.context().newCDPSession(page);
  for (const [index, fingers] of [...steps, []].entries()) {
    const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
    // A swipe that ends while it is still moving would go on scrolling.
    if (type === "touchEnd" && steps.length > 1) await page.waitForTimeout(300);
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }
}

export async function isInView(part) {
  const [box, screen] = [await part.boundingBox(), part.page().viewportSize()];
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= screen.width + 1 && box.y + box.height <= screen.height + 1;
}

export function linkOf(work) {
  return `#maze=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

/** Waits until `look` gives what is expected, since the page answers in its own time. */
export async function eventually(look, expected) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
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
export function saved(page, name) {
  return downloaded(page, () => press(page, name));
}

export async function downloaded(page, act) {
  if (!isFirefox) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    await download.saveAs(scratch(download.suggestedFilename()));
    return scratch(download.suggestedFilename());
  }
  // Firefox does not report this kind of download, so its folder is watched.
  await act();
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(downloadsPath, name)).size > 0;
  await eventually(() => readdirSync(downloadsPath).map(isWhole), [true]);
  const [name] = readdirSync(downloadsPath);
  renameSync(join(downloadsPath, name), scratch(name));
  return scratch(name);
}

/** Types key by key. In Firefox, `fill` adds to what a box for a number holds, and Enter after it sends no change. */
export async function retype(box, text) {
  await box.press("Control+a");
  await box.press("Delete");
  await box.pressSequentially(text);
}

/** Starts a maze of 5×5 with no stones, and gives its first board. */
export async function emptyBoard(page) {
  await page.getByLabel("Kind of maze").selectOption("");
  for (const side of ["Width", "Height"]) await retype(page.getByLabel(side), "5");
  await press(page, "Generate");
  await says(page, ".caption", /^cost 8 /);
  await page.evaluate(() => scrollTo(0, 0));
  return page.locator(".lane canvas").first();
}

/** The rows of the maze as it would be saved, each with a slash after it. */
export async function boardOnShow(page) {
  const [, rows] = /board = (?:'{3}|"{3})\n([^'"]*)/.exec(readFileSync(await saved(page, "TOML"), "utf8"));
  return rows.replaceAll(" ", "").replaceAll("\n", "/");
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
