// Brushes, zoom and fingers change a maze only as they were meant to.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { boardOnShow, drop, emptyBoard, eventually, needsFingers, open, PHONE, PLAYGROUND, press, raced, reload, retype, saved, says, scratch, solved, spot, touch } from "./browser.js";

const EMPTY = "....G/...../...../...../S..../";
const firstBoard = (page) => page.locator(".lane canvas").first();

async function openBoard(t, text, options) {
  const page = await open(t, PLAYGROUND, options);
  await drop(page, scratch("board.toml", text));
  await eventually(() => page.getByLabel("The maze's name").inputValue(), "board.toml");
  await eventually(() => page.locator("#race").getAttribute("aria-busy"), "false");
  await page.evaluate(() => scrollTo(0, 0));
  return page;
}

test("the Start and Goal brushes open no wall, and drop no goal", async (t) => {
  const page = await openBoard(t, "any_goal = true\nboard = '''\nS . X . G\nX X X X .\nX X X X .\n. X X X .\n. . . . G\n'''");
  for (const [brush, x, y] of [["start", 0, 2], ["goal", 2, 0]]) {
    await page.locator(`#brushes [value=${brush}]`).check();
    await page.mouse.click(...(await spot(firstBoard(page), 5, x, y)));
  }
  await eventually(() => boardOnShow(page), ".GX../XXXX./XXXX./SXXX./....G/");
});

test("a file that was misread can be read again, even after a reload, and its ends can be typed", async (t) => {
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("ones.csv", "1,1,1,0\n0,0,1,0\n1,1,1,0\n"));
  await says(page, "#read-as", /^Read as: .*1.* wall/);
  await reload(page);
  await press(page, "Read it another way…");
  await page.locator("#reading [name=wall]").fill("0");
  await press(page, "Read it again");
  await page.locator("#reading").waitFor({ state: "hidden" });
  const enter = async (box, point) => {
    await retype(page.locator(box), point);
    await page.keyboard.press("Enter");
  };
  await enter("#start", "b3");
  await eventually(() => page.locator("#start").inputValue(), "B3");
  await enter("#goal", "1,2");
  await eventually(() => page.locator("#goal").inputValue(), "B1");
  await enter("#goal", "A2");
  await says(page, "#notice", /A2 holds a stone/);
  assert.equal(await boardOnShow(page), ".S.X/XX.X/.G.X/");
});

test("an example loses its description when it is changed, and can be opened again", async (t) => {
  const page = await open(t, PLAYGROUND);
  await says(page, "#maze-about", /\w/);
  await page.mouse.click(...(await spot(firstBoard(page), 19, 0, 0)));
  await says(page, "#maze-about", "");
  assert.doesNotMatch(readFileSync(await saved(page, "TOML"), "utf8"), /description/);
  await press(page, "Open the example");
  await says(page, "#maze-about", /\w/);
  assert.match(await boardOnShow(page), /^\./);
});

test("a named heuristic gets a word on admissibility, and no note names a flag", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByLabel("Heuristic 2").fill("euclidean");
  await says(page, ".verdict", /The heuristic euclidean is admissible/);
  await page.getByLabel("Algorithm 1").selectOption("jps");
  await says(page, "#search-error", /diagonal moves/);
  await page.getByLabel("Heuristic 2").fill("manhattan");
  await page.getByLabel("Diagonal moves").check();
  await says(page, ".verdict", /manhattan is not admissible/);
  await drop(page, scratch("doubt.txt", "S #\n# G"));
  await says(page, "#reading .error", /“Spaces” as floor/);
  assert.doesNotMatch(await page.locator("body").innerText(), /--[a-z]/);
});

test("a saved picture has the figures that are on show", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByLabel("Figures in the points").selectOption("h");
  assert.match(readFileSync(await saved(page, "SVG"), "utf8"), /\(h in each point\)/);
});

test("a cost that a marsh cannot have is refused", async (t) => {
  const page = await open(t, PLAYGROUND);
  const board = await emptyBoard(page);
  await page.getByLabel("Marsh").check();
  await retype(page.locator("#cost"), "300");
  await page.mouse.click(...(await spot(board, 5, 2, 2)));
  await says(page, "#notice", /from 2 to 255/);
  assert.deepEqual([await page.locator("#cost").inputValue(), await boardOnShow(page)], ["300", EMPTY]);
});

test("walkers in fog race as solve races them", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByLabel("Algorithm 1").selectOption("dstar");
  for (const number of [1, 2]) await page.getByLabel(`Keys ${number}`).fill("fog=2");
  await eventually(() => raced(page), solved("--example", "5", "--algo", "dstar:fog=2,astar:fog=2"));
});

test("on a large map a near miss takes the start, and stones are drawn only when they can be seen", async (t) => {
  const row = (y) => (y === 255 ? `${".".repeat(255)}S${".".repeat(254)}G` : ".".repeat(511));
  const page = await openBoard(t, `board = '''\n${Array.from({ length: 511 }, (_, y) => row(y)).join("\n")}\n'''`);
  const { x, y, width, height } = await firstBoard(page).boundingBox();
  const [across, down] = [x + width / 2, y + height / 2];
  await page.mouse.click(across - 100, down - 100);
  await says(page, "#notice", /Zoom in first/);
  await page.mouse.move(across - 16, down + 6);
  await page.mouse.down();
  await page.mouse.move(x - 5, down);
  await page.mouse.up();
  await eventually(() => page.locator("#start").inputValue(), /^0,25\d$/);
  assert.doesNotMatch(await boardOnShow(page), /X/);

  await page.evaluate(() => scrollTo(0, 0));
  for (let times = 0; times < 5; times++) await press(page, "Zoom in");
  await page.mouse.click(across, down);
  await eventually(async () => (await boardOnShow(page)).indexOf("X"), 255 * 512 + 255);
});

test("the wheel zooms where it points, Look pans, and the keys zoom too", async (t) => {
  const page = await open(t, PLAYGROUND);
  const pointedAt = async () => (await page.locator(".readout").first().textContent()).split(":")[0];
  const [x, y] = await spot(firstBoard(page), 19, 3, 3);
  await page.getByRole("radio", { name: "Look" }).check();
  await page.mouse.move(x, y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -5000);
  await page.keyboard.up("Control");
  await eventually(() => page.getByLabel("Zoom in").isDisabled(), true);
  await page.mouse.move(x + 1, y);
  assert.equal(await pointedAt(), "D16");
  const [farX] = await spot(firstBoard(page), 19, 15, 3);
  await page.mouse.move(farX, y);
  const far = await pointedAt();
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(x + 1, y);
  assert.deepEqual([far, await pointedAt()], ["H16", "H16"]);
  await firstBoard(page).press("0");
  assert.ok(await page.getByLabel("Zoom out").isDisabled());
});

test("on a phone a tap draws, a swipe scrolls and a pinch zooms", needsFingers, async (t) => {
  const page = await open(t, PLAYGROUND, PHONE);
  await eventually(() => raced(page), solved("--example", "5"));
  const before = await boardOnShow(page);
  const at = async (x, y) => {
    await page.evaluate(() => scrollTo(0, 0));
    return spot(firstBoard(page), 19, x, y);
  };
  const [x, y] = await at(9, 12);
  await touch(page, ...[0, 20, 60, 120, 120].map((up) => [[x, y - up]]));
  await eventually(() => page.evaluate(() => scrollY > 50), true);
  await says(page, ".readout", /^Tap the board/);
  for (const swipeDraws of [false, true]) {
    await page.getByLabel("Swipe draws").setChecked(swipeDraws);
    await at(0, 0);
    await touch(page, ...[20, 40, 80].map((apart) => [[x - apart, y], [x + apart, y]]));
    await eventually(() => page.getByLabel("Zoom out").isEnabled(), true);
    await firstBoard(page).press("0");
  }
  assert.equal(await boardOnShow(page), before);

  await touch(page, [await at(0, 0)]);
  await touch(page, [await at(2, 0)], [await at(4, 0)], [await at(5, 0)]);
  await eventually(() => boardOnShow(page), `X.XXXX${before.slice(6)}`);
});
