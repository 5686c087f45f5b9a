// A race can be followed, on any screen and on any size of maze.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { eventually, gomaze, isInView, linkOf, open, PHONE, PLAYGROUND, press, rowsOf, says, scratch, spot } from "./browser.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** Example 5 with these searches, in a report and in the playground. */
async function bothPages(t, algorithms, options) {
  for (const name of ["race.html", "race.toml"]) gomaze("solve", "--example", "5", "--diagonal", "--algo", algorithms.join(), "--out", scratch(name));
  const searches = algorithms.map((algorithm) => ({ algorithm, heuristic: "", keys: "" }));
  const hash = linkOf({ toml: readFileSync(scratch("race.toml"), "utf8"), searches });
  const pages = [await open(t, scratch("race.html"), options), await open(t, PLAYGROUND, { ...options, hash })];
  for (const page of pages) await eventually(() => page.locator(".lane").count(), algorithms.length);
  return pages;
}

test("four boards and the slider are in view together, and the arrow keys step from the start", async (t) => {
  for (const page of await bothPages(t, ["greedy", "astar", "dijkstra", "bfs"], LAPTOP)) {
    await page.bringToFront();
    for (const part of await page.locator(".lane, .controls").all()) await eventually(() => isInView(part), true);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await says(page, ".race .count", /^Step 1 of/);
  }
});

test("the readout is whole, with three searches and on a phone, where the slider stays in view", async (t) => {
  for (const options of [LAPTOP, PHONE]) {
    for (const page of await bothPages(t, ["greedy", "astar", "dijkstra"], options)) {
      await page.bringToFront();
      const board = page.locator(".lane canvas").last();
      await board.scrollIntoViewIfNeeded();
      await page.mouse.move(...(await spot(board, 19, 10, 6)));
      const readout = page.locator(".readout").last();
      await eventually(() => readout.textContent(), /^L13: g .* expanded at step \d+$/);
      assert.ok(await readout.evaluate((line) => line.scrollWidth <= line.clientWidth && line.scrollHeight <= line.clientHeight + 1), "the readout is cut off");
      assert.ok(await isInView(page.getByRole("slider", { name: "Step" })), "the slider is out of view");
    }
  }
});

test("on a large maze the marked row is the next to be expanded, with the trace's figures", async (t) => {
  const maze = scratch("large.toml", gomaze("generate", "--kind", "scatter", "--size", "150", "--seed", "1"));
  const search = ["solve", maze, "--diagonal", "--algo", "astar,dfs"];
  gomaze(...search, "--out", scratch("large.html"));
  gomaze(...search, "--step", "300", "--trace", scratch("large.jsonl"));
  const trace = readFileSync(scratch("large.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const page = await open(t, scratch("large.html"));
  for (let step = 100; step < 300; step += 9) {
    await page.getByRole("slider").fill(String(step));
    const next = trace.filter((line) => line.step === step + 1).map(({ point, g }) => [String(point), String(Number(g.toFixed(2)))]);
    const marked = await page.locator(".frontier tbody tr:first-child.next").evaluateAll((rows) => rows.map(({ cells }) => [cells[0].textContent, cells[1].textContent]));
    assert.deepEqual(marked, next);
  }

  const scroller = page.locator(".scroller").first();
  assert.ok((await rowsOf(scroller)).length > 20);
  await scroller.evaluate((table) => (table.scrollTop = 200));
  await press(page, "Next step");
  assert.equal(await scroller.evaluate((table) => table.scrollTop), 200);

  // A slow machine can only make this fewer.
  await page.getByRole("slider").fill("0");
  await page.getByLabel("Speed").selectOption("slow");
  const began = Date.now();
  await press(page, "Play");
  await says(page, ".count", /^Step [1-9]/);
  await press(page, "Pause");
  assert.ok(Number(await page.getByRole("slider").inputValue()) <= (3 * (Date.now() - began)) / 1000);
});
