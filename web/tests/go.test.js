import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { drop, eventually, gomaze, open, PLAYGROUND, ready, rowsOf, saved, says, scratch, spot } from "./browser.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const stage = (page) => page.locator("#table").getAttribute("data-stage");
const moves = (page) => page.locator("#go-stage input").inputValue().then(Number);

async function begin(t, black, white) {
  const page = await open(t, PLAYGROUND);
  await press(page, "Go");
  await press(page, "New game…");
  for (const [index, player] of [black, white].entries()) {
    const seat = page.locator(".seat").nth(index);
    await seat.locator("select").selectOption(player.includes("=") ? "" : { label: player });
    if (player.includes("=")) await seat.locator("input").fill(player);
  }
  await press(page, "Start");
  await page.locator("#new-game").waitFor({ state: "hidden" });
  return page;
}

async function play(page, name) {
  const place = await spot(page.locator("#go-stage canvas"), 9, "ABCDEFGHJ".indexOf(name[0]), 9 - Number(name.slice(1)));
  await page.mouse.click(...place);
}

async function reload(page) {
  await page.reload();
  await ready(page);
}

test("a game against the lookahead agent is played to the count, through reloads", async (t) => {
  const page = await begin(t, "A person", "Lookahead");
  const answered = async (before) => {
    await eventually(async () => (await moves(page)) > before && (await stage(page)) !== "engine", true);
  };
  await play(page, "E5");
  await answered(0);
  await says(page, "#thinking", /Thinking about move 2.*strategy/);
  await play(page, "E5");
  await says(page, "#go-message", /E5/);
  await press(page, "Hint");
  await says(page, "#go-message", /^Try [A-J]\d/);

  // The program plays Black's part, by the record that the page saves.
  for (let before = 2; (await stage(page)) === "person"; before = await moves(page)) {
    if (before === 10) {
      await reload(page);
      assert.equal(await moves(page), 10);
    }
    const { best } = JSON.parse(gomaze("analyze", await saved(page, "Save"), "--engine", "neural:playouts=8", "--seed", "1", "--json"));
    await (best === "pass" ? press(page, "Pass") : play(page, best));
    await answered(before);
  }
  await says(page, "#go-status", /^B\+[\d.]+ with (the crossed stones dead|every stone alive)/);
  await press(page, "Accept the count");
  await says(page, "#go-status", /^Black wins by/);
  const status = await page.locator("#go-status").textContent();
  const { result } = JSON.parse(gomaze("score", await saved(page, "Save"), "--json"));
  assert.ok(status.includes(`(${result})`), `${status} is not ${result}`);
  await reload(page);
  await says(page, "#go-status", status);
});

test("two engines can be watched, paused and stepped", async (t) => {
  const page = await begin(t, "Lookahead: offensive", "Network: club");
  await eventually(async () => (await moves(page)) >= 2, true);
  await press(page, "Pause");
  await page.waitForTimeout(1000);
  const paused = await moves(page);
  await press(page, "One move");
  await eventually(() => moves(page), paused + 1);
  await page.locator("#thinking .choices tbody tr").first().click();
  await says(page, "#go-status", /An expected line/);
});

test("the page answers while an engine thinks, and a new game does not wait for it", async (t) => {
  const page = await begin(t, "neural:time=10m", "A person");
  await says(page, "#thinking", /Thinking about move 1.*playouts/);
  await press(page, "New game…");
  await page.locator(".seat select").first().selectOption({ label: "A person" });
  await press(page, "Start");
  await says(page, "#go-status", "Black to play: choose a point.");
});

test("a game that a file replaced can be brought back", async (t) => {
  const page = await begin(t, "A person", "A person");
  await play(page, "E5");
  await eventually(() => moves(page), 1);
  await drop(page, scratch("other.sgf", "(;SZ[13];B[aa])"));
  await says(page, "#go-title", /13×13/);
  await press(page, "Bring it back");
  await says(page, "#go-message", "Move 1: Black E5.");
});

test("a trial move leaves a record as it was, until the game is saved", async (t) => {
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("trial.sgf", "(;SZ[9]PB[Ann]RE[W+R];B[ee];W[cc])"));
  await says(page, "#go-status", "After move 0 of 2.");
  await play(page, "A1");
  await says(page, "#go-message", /trial move/);
  await press(page, "Undo");
  await says(page, "#go-status", "After move 0 of 2.");
  assert.match(readFileSync(await saved(page, "Save"), "utf8"), /RE\[W\+R\]/);
  await play(page, "A1");
  await says(page, "#go-message", /trial move/);
  assert.match(readFileSync(await saved(page, "Save"), "utf8"), /B\[ai\]/);
});

test("a record is read with its comments as text, reviewed, and saved", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("read.sgf", `(;SZ[9]KM[7.5]PB[${markup}];B[ee]C[${markup}](;W[aa];B[cg];W[gc])(;W[ge]C[Better]))`));
  await eventually(() => page.locator("#go-players p").first().textContent(), `Black: ${markup}`);
  await page.keyboard.press("ArrowRight");
  await says(page, "#go-notes", markup);
  await press(page, "W G5");
  await says(page, "#go-notes", "Better");

  // A review is of the line on the board, so go back into the one with the mistake.
  await page.keyboard.press("ArrowLeft");
  await press(page, "W A9");
  await says(page, "#go-status", "After move 2 of 4.");
  await press(page, "Review");
  await eventually(async () => (await rowsOf(page.locator("#review table")))[0].slice(0, 3), ["2", "White", "A9"]);
  await reload(page);
  assert.match(readFileSync(await saved(page, "Save with comments"), "utf8"), /Playing A9 loses/);
  assert.equal(await page.locator("img").count(), 0);

  await drop(page, scratch("broken.sgf", "(;SZ[9];B[zz])"));
  await says(page, "#notice", /broken.sgf: line 1, column \d+: /);
});

test("a problem is judged, and the built-in ones keep their tally through a reload", async (t) => {
  const page = await open(t, PLAYGROUND);
  await press(page, "Go");
  await drop(page, scratch("problem.sgf", "(;SZ[9]AB[ea][eb][ac:ec]AW[da][ab:db]C[Black to kill])"));
  await says(page, "#go-status", "Black to play: find the answer.");
  await play(page, "A9");
  await says(page, "#go-notes", /A9 is wrong, by proof/);
  assert.doesNotMatch(readFileSync(await saved(page, "Save"), "utf8"), /;B\[/);
  await press(page, "Retry");
  await press(page, "Hint");
  await says(page, "#go-message", "Try B9, which is proven.");
  await play(page, "B9");
  await says(page, "#go-status", "Solved.");

  await press(page, "Problems");
  await says(page, "#go-title", /^Problem 1 of/);
  await press(page, "Show the answer");
  await says(page, "#go-notes", /^The answer is/);
  await press(page, "Next problem");
  await says(page, "#go-title", /^Problem 2 of/);
  await reload(page);
  await says(page, "#go-title", /^Problem 2 of/);
  await says(page, "#go-tally", /1 problem tried, 0 solved/);
});

test("a review gives reasons, and its mistakes can be drilled", async (t) => {
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("ladder.sgf", "(;SZ[9]KM[7.5]PB[casual]PW[human]AB[bg][ch][dh][cf]AW[cg][gh][cb]PL[W];W[dg];B[eg];W[df];B[de])"));
  await press(page, "Review");
  await page.locator("#review tbody tr", { hasText: "ladder" }).click();
  await says(page, "#review .reason", /^Moves 1 to 3: these stones cannot escape the ladder/);
  await press(page, "Drill the mistakes");
  await says(page, "#go-title", /Move 1 of casual \(Black\) against human \(White\)/);
  await play(page, "A1");
  await says(page, "#go-notes", /A1 is wrong: the engine expects it to lose/);
  await reload(page);
  await press(page, "Show the answer");
  await says(page, "#go-notes", /^The answer is .*by the review/);
});
