// A link that release 0.2.0 handed out, and the work that it kept in the browser, must still open.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { eventually, open, PLAYGROUND, raced, ready, saved, says, scratch, solved } from "./browser.js";

const released = JSON.parse(readFileSync(new URL("../../tests/released/v0_2/playground.json", import.meta.url), "utf8"));

/** Opens the page in a browser whose store holds these entries, as 0.2.0 left them. */
async function openWithStore(t, entries) {
  const page = await open(t, PLAYGROUND);
  await page.addInitScript((entries) => {
    // Requests are served in order, so this write is done before the page reads anything.
    const opening = indexedDB.open("gomaze");
    opening.onsuccess = () => {
      const store = opening.result.transaction("work", "readwrite").objectStore("work");
      store.clear();
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
    };
  }, entries);
  await page.reload();
  await ready(page);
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

for (const { name, stage, status } of [
  { name: "playing", stage: "person", status: /Black to play/ },
  // A person corrected this count by marking a dead stone as alive.
  { name: "counting", stage: "counting", status: /W\+6\.5/ },
  { name: "over", stage: "over", status: /W\+6\.5/ },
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
