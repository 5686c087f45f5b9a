// Every screen, at three sizes and in both themes: nothing scrolls sideways, and axe-core finds nothing serious.
// With SCREENSHOTS=FOLDER, each is saved there to be looked at.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import axe from "axe-core";

import { drop, eventually, gomaze, open, PHONE, PLAYGROUND, press, says, scratch } from "./browser.js";

const RECORD = "(;SZ[9]KM[7.5]PB[Ann]PW[Bo];B[ee]C[The centre.](;W[aa];B[cg];W[gc];B[])(;W[ge]C[Better]))";
const SIZES = [PHONE, { ...PHONE, viewport: { width: 844, height: 390 } }, { viewport: { width: 1280, height: 800 } }];

async function check(page, name) {
  const { width, height } = page.viewportSize();
  await page.evaluate(axe.source);
  for (const theme of ["light", "dark"]) {
    const place = `${name}-${width}x${height}-${theme}`;
    await page.locator("html").evaluate((root, theme) => (root.dataset.theme = theme), theme);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${place}.png`) });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(serious.map(({ id, nodes }) => `${place}: ${id} at ${nodes.map(({ target }) => target).join(", ")}`), []);
    assert.ok(await page.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth), `${place} scrolls sideways`);
  }
}

for (const options of SIZES) {
  test(`every screen at ${options.viewport.width}×${options.viewport.height}`, async (t) => {
    const page = await open(t, PLAYGROUND, options);
    const look = async (name, selector, words) => {
      await says(page, `${selector}:visible`, words);
      await page.evaluate(() => scrollTo(0, 0));
      await check(page, name);
    };
    await look("mazes", ".caption", /^cost/);
    await drop(page, scratch("doubt.txt", "S #\n# G"));
    await look("reading", "#reading", /could not be read/);
    await press(page, "Cancel");
    await press(page, "Go");
    await page.locator("#go-stage canvas").click();
    await look("game", "#go-last", /^Move 2/);
    await press(page, "Resign…");
    await look("confirm", "#confirm", /Resign/);
    await press(page, "Cancel");
    await press(page, "New game…");
    await look("new-game", "#new-game", /Handicap/);
    await press(page, "Cancel");
    await press(page, "Problems");
    await look("problem", "#go-title", /^Problem 1/);
    await drop(page, scratch("record.sgf", RECORD));
    await press(page, "5. pass");
    await look("record", "#go-pass", "Black passes");
    await press(page, "Review");
    await look("review", "#review .about", /work on/);
    await press(page, "Your work");
    await look("work", "#work", /Ann v Bo/);

    gomaze("solve", "--example", "5", "--algo", "greedy,astar,dijkstra,bfs", "--step", "40", "--out", scratch("race.html"));
    await check(await open(t, scratch("race.html"), options), "report");
  });
}

test("a maze is drawn, found again in the list, and a move is played, by keyboard alone", async (t) => {
  const page = await open(t, PLAYGROUND);
  const tabTo = async (selector, key = "Tab") => {
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
      assert.ok(tabs < 80, `${key} never comes to ${selector}`);
      await page.keyboard.press(key);
    }
  };
  await tabTo(".lane canvas");
  await page.keyboard.press("Space");
  await says(page, ".readout", "K10: a stone");
  await tabTo("#maze-clear", "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo("#work-open", "Shift+Tab");
  await page.keyboard.press("Enter");
  await page.locator("#work").waitFor();
  await tabTo("#work-mazes li:last-child > :first-child");
  await page.keyboard.press("Enter");
  await eventually(() => page.getByLabel("The maze's name").inputValue(), "The L-shaped trap");
  await tabTo("#tab-go", "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo("#go-stage canvas");
  await page.keyboard.press("Enter");
  await says(page, "#go-tree .move.black", "1. E5");
});
