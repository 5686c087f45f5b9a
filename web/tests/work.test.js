// Nothing that a person makes is lost, whatever they open next and in however many tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { anotherTab, boardOnShow, downloaded, emptyBoard, eventually, linkOf, open, PLAYGROUND, press, raced, reload, saved, says, solved, spot } from "./browser.js";

const LINK = linkOf({ toml: "name = 'Sent'\nboard = '''\n. . . . .\n. . . . .\nS . . . G\n. . . . .\n. . . . .\n'''", searches: [{ algorithm: "dfs", heuristic: "", keys: "" }] });

async function stone(page, x, y) {
  await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.click(...(await spot(page.locator(".lane canvas").first(), 5, x, y)));
  await eventually(async () => (await boardOnShow(page))[6 * y + x], "X");
}

/** The board of each maze in the list, in alphabetical order. */
async function allBoards(page) {
  const boards = [];
  await press(page, "Your work");
  await page.locator("#work").waitFor();
  for (let index = await page.locator("#work-mazes li").count(); index-- > 0; ) {
    await page.locator("#work-mazes li").nth(index).getByRole("button").first().click();
    await press(page, "Your work");
    await eventually(() => page.locator("#work-mazes li").nth(index).locator("[aria-current]").count(), 1);
    await press(page, "Close");
    boards.push(await boardOnShow(page));
    await press(page, "Your work");
  }
  await press(page, "Close");
  return boards.sort();
}

async function followLink(page, link) {
  await page.evaluate((hash) => (location.hash = hash), link);
  await eventually(() => page.getByLabel("The maze's name").inputValue(), "Sent");
}

test("a drawing outlasts a link, an example, Clear and a reload, with its searches", async (t) => {
  const page = await open(t, PLAYGROUND);
  await emptyBoard(page);
  await page.getByLabel("The maze's name").fill("Mine");
  await page.getByLabel("Heuristic 2").fill("2 * dx");
  await stone(page, 1, 1);
  await followLink(page, LINK);
  await stone(page, 2, 2);
  await press(page, "Clear");
  await eventually(() => page.getByLabel("The maze's name").inputValue(), "");
  await stone(page, 3, 3);
  await page.getByLabel("Examples").selectOption("1");
  await says(page, ".caption", /^cost \d\d/);
  await reload(page);

  await press(page, "Your work");
  await eventually(() => page.locator("#work-mazes b").allTextContents(), ["Open roads", "A maze of 5×5", "Sent", "Mine"]);
  assert.ok(await page.locator("#work-mazes img").evaluateAll((pictures) => pictures.every(({ naturalWidth }) => naturalWidth > 100)));
  await page.locator("#work-mazes button", { hasText: "Mine" }).click();
  await eventually(() => boardOnShow(page), "....G/.X.../...../...../S..../");
  assert.equal(await page.getByLabel("Heuristic 2").inputValue(), "2 * dx");
  // The example was not touched, so it has left the list.
  assert.deepEqual(await allBoards(page), ["...../...../S...G/...X./...../", "...../...../S.X.G/...../...../", "....G/.X.../...../...../S..../"]);
});

test("two tabs each keep to their own drawing", async (t) => {
  const one = await open(t, PLAYGROUND);
  await emptyBoard(one);
  await stone(one, 0, 0);
  const other = await anotherTab(one);
  await stone(other, 1, 1);
  await one.bringToFront();
  await reload(one);
  assert.equal(await boardOnShow(one), "X...G/...../...../...../S..../");
  await stone(one, 2, 2);
  await other.bringToFront();
  await reload(other);
  assert.equal(await boardOnShow(other), "X...G/.X.../...../...../S..../");
  assert.deepEqual(await allBoards(other), ["X...G/...../..X../...../S..../", "X...G/.X.../...../...../S..../"]);
});

test("a stroke can be redone, and one that was undone stays so after a reload", async (t) => {
  const page = await open(t, PLAYGROUND);
  await emptyBoard(page);
  await stone(page, 0, 0);
  await stone(page, 1, 0);
  for (const key of ["Control+z", "Control+z", "Control+Shift+z"]) await page.keyboard.press(key);
  await eventually(() => boardOnShow(page), /^X\.\.\.G/);
  await reload(page);
  assert.match(await boardOnShow(page), /^X\.\.\.G/);
  assert.ok(await page.locator("#maze-undo").isDisabled());
});

test("a name that was only just typed is in the link and in the file", async (t) => {
  const page = await open(t, PLAYGROUND);
  // Neither the box's losing the focus nor any pause comes between the typing and the click.
  const typeAndClick = (text, selector) =>
    page.getByLabel("The maze's name").evaluate((box, [text, selector]) => {
      Object.assign(box, { value: text }).dispatchEvent(new Event("input"));
      box.ownerDocument.querySelector(selector).click();
    }, [text, selector]);
  assert.match(await downloaded(page, () => typeAndClick("First", "#maze-saves [value=toml]")), /First\.toml$/);
  await typeAndClick("Second", "#share");
  await page.locator("#link:visible").waitFor();
  const other = await open(t, PLAYGROUND, { hash: new URL(await page.locator("#link").inputValue()).hash });
  assert.match(readFileSync(await saved(other, "TOML"), "utf8"), /name = "Second"/);
});

test("Ctrl-Z does nothing behind a dialog, and deleting asks first", async (t) => {
  const page = await open(t, PLAYGROUND);
  await emptyBoard(page);
  await stone(page, 0, 0);
  await press(page, "Your work");
  await press(page, "Delete A maze of 5×5");
  await page.keyboard.press("Control+z");
  await press(page, "Cancel");
  await press(page, "Close");
  assert.match(await boardOnShow(page), /^X/);

  await press(page, "Your work");
  await press(page, "Delete A maze of 5×5");
  await press(page, "Delete");
  await eventually(() => page.locator("#work-mazes b").allTextContents(), ["The L-shaped trap"]);
  await reload(page);
  await eventually(() => raced(page), solved("--example", "5"));
});

test("a link may end with its sentence's full stop", async (t) => {
  await followLink(await open(t, PLAYGROUND), `${LINK}).`);
});
