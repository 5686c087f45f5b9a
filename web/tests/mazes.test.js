import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { drop, emptyBoard, eventually, gomaze, linkOf, open, PLAYGROUND, raced, reload, saved, says, scratch, shared, solved, spot } from "./browser.js";

const WALLED = "board = '''\n. . . . G\n. . . . .\n. X X X X\n. . . . .\nS . . . .\n'''";

test("the file is under 4 MB", () => assert.ok(statSync(PLAYGROUND).size < 4e6));

test("a maze that is drawn is raced as the command line races it, and outlasts a reload", async (t) => {
  const page = await open(t, PLAYGROUND);
  await eventually(() => raced(page), solved("--example", "5"));
  const board = await emptyBoard(page);
  await page.mouse.move(...(await spot(board, 5, 1, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(board, 5, 4, 2)));
  const walled = scratch("walled.toml", WALLED);
  await eventually(() => raced(page), solved(walled));
  await page.mouse.up();

  await page.getByLabel("Diagonal moves").check();
  await page.getByLabel("Heuristic 2").fill("3 * max(dx, dy)");
  await page.getByRole("button", { name: "Add a search" }).click();
  await page.getByLabel("Algorithm 3").selectOption("dfs");
  await page.getByLabel("Keys 3").fill("order=DLUR");
  const algo = ["--algo", "greedy,astar:heuristic=3 * max(dx, dy),dfs:order=DLUR"];
  const expected = solved(walled, "--diagonal", ...algo);
  await eventually(() => raced(page), expected);
  assert.deepEqual(solved(await saved(page, "TOML"), ...algo), expected);
  assert.equal(readFileSync(await saved(page, "PNG"), "latin1").slice(1, 4), "PNG");
  assert.deepEqual(await raced(await open(t, await saved(page, "Page"))), expected);

  await reload(page);
  await eventually(() => raced(page), expected);
  await page.getByLabel("Heuristic 2").fill("dx +");
  await says(page, "#search-error", /^search 2: heuristic: /);
});

test("on a large map, an end is dragged by any part of its disc", async (t) => {
  const page = await open(t, PLAYGROUND);
  const [side, middle] = [301, 150];
  const row = (y) => (y === middle ? `${".".repeat(middle)}S${".".repeat(middle - 1)}G` : ".".repeat(side));
  await drop(page, scratch("wide.txt", Array.from({ length: side }, (_, y) => row(y)).join("\n")));
  await says(page, ".caption", /^cost 150 /);
  const { x, y, width, height } = await page.locator(".lane canvas").first().boundingBox();
  await page.mouse.move(x + width / 2 - 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 5, y + height / 2);
  await says(page, ".caption", /^cost 300 /);
});

test("the keyboard draws, and undoes", async (t) => {
  const page = await open(t, PLAYGROUND);
  const board = await emptyBoard(page);
  const before = await raced(page);
  await page.getByLabel("Figures in the points").focus();
  await page.keyboard.press("Tab");
  assert.ok(await board.evaluate((canvas) => canvas === document.activeElement));
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.down("Shift");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.up("Shift");
  await eventually(() => raced(page), solved(scratch("walled.toml", WALLED)));
  await page.keyboard.press("Control+z");
  await eventually(() => raced(page), before);
});

test("a line is drawn whole if Shift is let go at each step", async (t) => {
  const page = await open(t, PLAYGROUND);
  await emptyBoard(page);
  await page.getByLabel("Figures in the points").focus();
  for (const key of ["Tab", "ArrowLeft", "Space", ...Array(3).fill("Shift+ArrowRight")]) await page.keyboard.press(key);
  await eventually(() => raced(page), solved(scratch("walled.toml", WALLED)));
});

test("a search that cannot run says why, and an old race is not left on a new maze", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByLabel("Algorithm 1").selectOption("jps");
  await says(page, "#search-error", /^jps is not applicable: jumps need diagonal moves/);
  await page.getByLabel("Heuristic 2").fill("manhatan");
  await page.getByRole("button", { name: "Generate" }).click();
  await says(page, ".count", "Step 0 of 0");
});

test("a link brings the maze and its searches to another browser, with the name as text", async (t) => {
  const [page, name] = [await open(t, PLAYGROUND), "<img src=x onerror=alert(1)> é碁"];
  await page.getByLabel("Examples").selectOption("3");
  await page.getByLabel("Keys 2").fill("weight=3");
  const expected = solved("--example", "3", "--algo", "greedy,astar:weight=3");
  await eventually(() => raced(page), expected);
  await page.getByLabel("The maze's name").fill(name);
  await page.keyboard.press("Enter");
  assert.match(readFileSync(await saved(page, "SVG"), "utf8"), /&lt;img src=x/);
  await page.getByRole("button", { name: "Share a link" }).click();
  await page.locator("#link:visible").waitFor();

  const other = await open(t, PLAYGROUND, { hash: new URL(await page.locator("#link").inputValue()).hash });
  await eventually(() => raced(other), expected);
  assert.equal(await other.getByLabel("The maze's name").inputValue(), name);
  assert.equal(await other.locator("img").count(), 0);
});

test("a damaged link gets a message, and leaves the maze alone", async (t) => {
  const page = await open(t, PLAYGROUND);
  const searches = [{ algorithm: "astar", heuristic: "", keys: "" }];
  const links = [
    [linkOf({ toml: WALLED, searches }).slice(0, -9), /link is damaged/],
    ["#maze=%%%", /link is damaged/],
    [linkOf({ toml: WALLED, searches: [null] }), /link is damaged/],
    [linkOf({ toml: " ".repeat(2e7), searches }), /link is damaged/],
    [linkOf({ toml: "board = 'S X'", searches }), /maze in that link cannot be read: .*no goal/],
  ];
  for (const [hash, message] of links) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await says(page, "#notice", message);
    await page.getByRole("button", { name: "Close" }).click();
  }
  await eventually(() => raced(page), solved("--example", "5"));
});

test("a file that is dropped is read as solve reads it", async (t) => {
  const page = await open(t, PLAYGROUND);
  const [headings, ...rows] = readFileSync(shared("maze-files/expected.tsv"), "utf8").trim().split("\n").map((line) => line.split("\t"));
  const plain = rows.filter((row) => !row[headings.indexOf("flags")].includes("--") && Number(row[headings.indexOf("cost")]) > 0);
  assert.ok(plain.length > 10);
  for (const path of plain.map(([name]) => shared(`maze-files/${name}`))) {
    const picture = /^image: *(.*)$/m.exec(readFileSync(path, "latin1"))?.[1];
    await drop(page, path, ...(picture ? [shared(`maze-files/${picture.trim()}`)] : []));
    await eventually(() => raced(page), solved(path));
  }
});

test("a file in doubt asks how to read it, and one that is too large is refused", async (t) => {
  const page = await open(t, PLAYGROUND);
  const path = scratch("tiles.csv", "7,7,7\n4,4,7\n7,7,7\n");
  await drop(page, path);
  await says(page, "#reading .error", /^tiles.csv: /);
  assert.ok((await page.locator("#reading .named:visible").allTextContents()).includes("Wall"));
  const flags = { "--wall": "4", "--floor": "7", "--start": "A1", "--goal": "A3" };
  for (const [flag, value] of Object.entries(flags)) await page.locator(`#reading [name=${flag.slice(2)}]`).fill(value);
  await page.getByRole("button", { name: "Read it again" }).click();
  await eventually(() => raced(page), solved(path, ...Object.entries(flags).flat()));

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(4e7)], "huge.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await says(page, "#notice", /huge.txt: 40 MB is too large/);
  await drop(page, scratch("wide.pgm", Buffer.concat([Buffer.from("P5 2100 2100 255 "), Buffer.alloc(2100 ** 2, 255)])));
  await says(page, "#reading .error", /up to 2048×2048 points/);
});

const picture = (name) => fileURLToPath(new URL(`../../tests/cli/picture-mazes/${name}`, import.meta.url));

test("a dropped picture is solved, and a tap moves the nearer end without opening a wall", async (t) => {
  const page = await open(t, PLAYGROUND);
  for (const name of ["photo.jpg", "lossy.webp", "palette.gif", "plain.bmp"]) {
    await drop(page, picture(name));
    // The browser's decoder may round a colour differently.
    const [, [cost]] = solved(picture(name));
    await eventually(async () => Math.abs((await raced(page))[1]?.[0] / cost - 1) < 0.03, true);
  }
  await drop(page, picture("soft.png"));
  await eventually(() => raced(page), solved(picture("soft.png")));
  const { x, y, width } = await page.locator(".lane canvas").first().boundingBox();
  const { width: pixels } = JSON.parse(gomaze("solve", picture("soft.png"), "--json"));
  await page.mouse.click(x + (100.5 * width) / pixels, y + (41.5 * width) / pixels);
  await eventually(async () => (await raced(page))[1][0] === solved(picture("soft.png"))[1][0], false);
  const toml = await saved(page, "TOML");
  const { start } = JSON.parse(gomaze("solve", toml, "--json"));
  assert.ok(Math.abs(start[0] - 100) <= 8 && start[1] > 42 && start[1] < 47, String(start));
});

test("a pasted photograph that is too large for the page is reduced", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.evaluate(async (text) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(4000, 3000);
    canvas.getContext("2d").drawImage(bitmap, 0, 0, 4000, 3000);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg" })], "image.jpg", { type: "image/jpeg" }));
    document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, readFileSync(picture("photo.jpg")).toString("base64"));
  await says(page, "#read-as", /^Read as: reduced to 1386×1040; .* the two openings as the ends/);
  await says(page, ".caption", /^cost \d{4} /);
});

test("goals that are added are all visited, as solve visits them", async (t) => {
  const page = await open(t, PLAYGROUND);
  const board = await emptyBoard(page);
  await page.getByLabel("More goals").check();
  await page.mouse.click(...(await spot(board, 5, 0, 0)));
  await page.mouse.click(...(await spot(board, 5, 4, 4)));
  const maze = scratch("goals.txt", "G . . . G\n" + ". . . . .\n".repeat(3) + "S . . . G");
  await eventually(() => raced(page), solved(maze, "--visit", "all"));
  await page.getByLabel("Goals to visit").selectOption("return");
  await eventually(() => raced(page), solved(maze, "--return"));
  await page.getByLabel("Goals to visit").selectOption("any");
  await eventually(() => raced(page), solved(maze, "--any-goal"));
});
