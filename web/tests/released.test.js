// A link that release 0.2.0 handed out, and the work that it kept in the browser, must still open.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { eventually, open, PLAYGROUND, press, raced, reload, saved, says, scratch, solved } from "./browser.js";

const released = JSON.parse(readFileSync(new URL("../../tests/released/v0_2/playground.json", import.meta.url), "utf8"));

/** Opens the page in a browser whose store holds these entries, as 0.2.0 left them. */
async function openWithStore(t, entries) {
  const page = await open(t, PLAYGROUND);
  // After a reload the page has nothing left to write.
  await reload(page);
  await page.evaluate(async (entries) => {
    const opening = indexedDB.open("gomaze");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("work", "readwrite");
    transaction.objectStore("work").clear();
    for (const [key, value] of Object.entries(entries)) transaction.objectStore("work").put(value, key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    sessionStorage.clear();
  }, entries);
  await reload(page);
  return page;
}

async function showsReleasedMaze(page) {
  const maze = scratch("released.toml", released.maze.toml);
  await eventually(() => page.getByLabel("The maze's name").inputValue(), "scatter 9×7, seed 3");
  await eventually(() => raced(page), solved(maze, "--algo", "greedy:heuristic=euclidean,astar:weight=3,ties=oldest"));
}

test("a link from 0.2.0 opens its maze and its searches", async (t) => {
  await showsReleasedMaze(await open(t, PLAYGROUND, { hash: released.link }));
});

test("the maze and the theme that 0.2.0 kept come back", async (t) => {
  const page = await openWithStore(t, { tab: "mazes", theme: "dark", maze: released.maze });
  await showsReleasedMaze(page);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

test("the mazes that 0.2.0 kept for Undo each become an entry", async (t) => {
  const named = (name) => `name = "${name}"\nboard = "S . G"`;
  const page = await openWithStore(t, { tab: "mazes", maze: { ...released.maze, drawn: named("Drawn"), replaced: named("Replaced") } });
  for (const [entry, name] of [["The last maze that you drew", "Drawn"], ["The maze before the last", "Replaced"]]) {
    await press(page, "Your work");
    await page.locator("#work-mazes button", { hasText: entry }).click();
    await eventually(() => page.getByLabel("The maze's name").inputValue(), name);
  }
});

for (const { name, stage, status } of [
  { name: "playing", stage: "person", status: /Black to play/ },
  // A person corrected this count by marking a dead stone as alive.
  { name: "counting", stage: "counting", status: /White wins by 6\.5 points/ },
  { name: "over", stage: "over", status: /White wins by 6\.5 points/ },
]) {
  test(`a game that 0.2.0 kept comes back: ${name}`, async (t) => {
    const game = released.games[name];
    const page = await openWithStore(t, { tab: "go", game });
    await says(page, "#go-status", status);
    assert.equal(await page.locator("#table").getAttribute("data-stage"), stage);
    const movesOf = (sgf) => sgf.match(/;[BW]\[\w*\]/g);
    assert.deepEqual(movesOf(readFileSync(await saved(page, "Save"), "utf8")), movesOf(game.sgf));
  });
}

test("a review that 0.2.0 kept is made again, with reasons", async (t) => {
  const game = released.games.playing;
  const page = await openWithStore(t, { tab: "go", game, reviewing: true, review: { of: game, review: {}, sgf: [], html: [] } });
  await says(page, "#review .about", /should work on/);
});
