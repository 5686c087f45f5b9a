import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { drop, eventually, gomaze, isInView, needsFingers, open, PHONE, PLAYGROUND, press, reload, rowsOf, saved, says, scratch, spot, touch } from "./browser.js";

const stage = (page) => page.locator("#table").getAttribute("data-stage");
const moves = (page) => page.locator("#go-stage input").inputValue().then(Number);

async function begin(t, black, white, { size = "9", handicap = "", ...options } = {}) {
  const page = await open(t, PLAYGROUND, options);
  await press(page, "Go");
  await press(page, "New game…");
  for (const [index, player] of [black, white].entries()) {
    const seat = page.locator(".seat").nth(index);
    await seat.locator("select").selectOption(player.includes("=") ? "" : { label: player });
    if (player.includes("=")) await seat.locator("input").fill(player);
  }
  await page.locator("#new-game [name=size]").selectOption(size);
  await page.locator("#new-game [name=handicap]").fill(handicap);
  await page.locator("#new-game .primary").click();
  await page.locator("#new-game").waitFor({ state: "hidden" });
  await page.evaluate(() => scrollTo(0, 0));
  return page;
}

async function play(page, name) {
  const place = await spot(page.locator("#go-stage canvas"), 9, "ABCDEFGHJ".indexOf(name[0]), 9 - Number(name.slice(1)));
  await page.mouse.click(...place);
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
  await says(page, "#go-status", /^Black wins by [\d.]+ points?, if /);
  await press(page, "Accept the count");
  await says(page, "#go-status", /^Black wins by [\d.]+ points?\./);
  const status = await page.locator("#go-status").textContent();
  const { result } = JSON.parse(gomaze("score", await saved(page, "Save"), "--json"));
  assert.ok(status.startsWith(`Black wins by ${result.replace("B+", "")} point`), `${status} is not ${result}`);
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
  await page.locator("#new-game .primary").click();
  await says(page, "#go-status", "Black to play: choose a point.");
});

test("a game that a file replaced can be brought back", async (t) => {
  const page = await begin(t, "A person", "A person");
  await play(page, "E5");
  await eventually(() => moves(page), 1);
  await drop(page, scratch("other.sgf", "(;SZ[13];B[aa])"));
  await says(page, "#go-title", /13×13/);
  await press(page, "Your work");
  await page.locator("#work-games button", { hasText: "1 move" }).nth(1).click();
  await says(page, "#go-last", "Move 1: Black E5.");
});

test("a reload keeps the thinking of every move, the handicap and the settings of a new game", async (t) => {
  const page = await begin(t, "A person", "Lookahead: offensive", { handicap: "2" });
  await says(page, "#go-last", /^Move 1: White/);
  const first = await page.locator("#thinking").textContent();
  await play(page, "A1");
  await says(page, "#thinking h3", /move 3/);
  await eventually(() => moves(page), 3);
  await reload(page);
  await says(page, "#go-title", /handicap 2/);
  await says(page, "#thinking h3", /move 3/);
  await page.locator("#go-stage input").fill("1");
  await says(page, "#thinking", first);
  await press(page, "New game…");
  await eventually(() => page.locator("#new-game [name=handicap]").inputValue(), "2");
  assert.match(await page.locator(".seat select").last().inputValue(), /offensive/);
});

test("a pass is shown on the board, and Play on outlasts a reload", async (t) => {
  const page = await begin(t, "A person", "A person");
  await press(page, "Pass");
  await says(page, "#go-pass:visible", "Black passes");
  await press(page, "Pass");
  await press(page, "Play on");
  await eventually(() => stage(page), "person");
  await reload(page);
  assert.equal(await stage(page), "person");
});

test("Undo and Resign answer while an engine thinks, and Resign asks first", async (t) => {
  const page = await begin(t, "A person", "neural:time=10m");
  const playAndWait = async () => {
    await play(page, "E5");
    await says(page, "#thinking", /Thinking about move 2.*playouts/);
  };
  await playAndWait();
  await press(page, "Undo");
  await eventually(() => moves(page), 0);
  await playAndWait();
  await press(page, "Resign…");
  await press(page, "Cancel");
  assert.equal(await stage(page), "engine");
  await press(page, "Resign…");
  await press(page, "Resign");
  await says(page, "#go-status", /^White wins/);
});

test("on a phone each move's strategy is in view with the board", async (t) => {
  const page = await begin(t, "Lookahead", "Lookahead", PHONE);
  await says(page, "#go-last", /^Move \d+: .* strategy/);
  for (const part of ["#go-last", "#go-stage canvas"]) assert.ok(await isInView(page.locator(part)), part);
});

test("on a phone's 19×19 a tap only shows the stone, until it is confirmed", needsFingers, async (t) => {
  const page = await begin(t, "A person", "A person", { size: "19", ...PHONE });
  const tap = async (x, y) => touch(page, [await spot(page.locator("#go-stage canvas"), 19, x, y)]);
  await tap(3, 3);
  await says(page, "#go-confirm:visible", "Play D16");
  await tap(15, 3);
  await says(page, "#go-confirm:visible", "Play Q16");
  assert.ok((await moves(page)) === 0 && (await isInView(page.locator("#go-confirm"))));
  await press(page, "Play Q16");
  await says(page, "#go-last", "Move 1: Black Q16.");
});

test("a record's tree shows comments and branches, and its line outlasts a reload", async (t) => {
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("tree.sgf", "(;SZ[9];B[ee]C[The centre.](;W[aa];B[cg])(;W[ge]C[Better];B[gf];W[hf]))"));
  const line = () => page.locator("#go-tree .move").allTextContents();
  await says(page, "#go-tree .note", "The centre.");
  await press(page, "W G5");
  await says(page, "#go-notes", "Better");
  await reload(page);
  await eventually(line, ["Start", "1. E5", "2. G5", "3. G4", "4. H4"]);
  await says(page, "#go-tree [aria-current]", "2. G5");
  await press(page, "Back to the main line");
  await eventually(line, ["Start", "1. E5", "2. A9", "3. C3"]);
});

test("a reload does not give a problem's answer away", async (t) => {
  const page = await open(t, PLAYGROUND);
  await drop(page, scratch("lines.sgf", "(;SZ[9]AB[ea][eb][ac:ec]AW[da][ab:db]C[Black to kill](;B[ba]C[Correct])(;B[aa];W[ba]C[Wrong]))"));
  await says(page, "#go-status", "Black to play: find the answer.");
  await play(page, "A9");
  await says(page, "#go-notes", /wrong/i);
  await reload(page);
  await says(page, "#go-status", "Black to play: find the answer.");
  assert.doesNotMatch(await page.locator("#go").innerText(), /B9|Correct/);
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
  await says(page, "#go-trial:visible", /dropped when you leave/);
  assert.equal(await page.locator("#table [value=resign]:visible").count(), 0);
  assert.match(readFileSync(await saved(page, "Save"), "utf8"), /B\[ai\]/);
});

test("moves that were taken back can be redone, until another is played", async (t) => {
  const page = await begin(t, "A person", "A person");
  const after = async (act, count) => {
    await act();
    await eventually(() => moves(page), count);
  };
  for (const [before, point] of ["E5", "C3", "G7"].entries()) await after(() => play(page, point), before + 1);
  for (const count of [2, 1]) await after(() => press(page, "Undo"), count);
  for (const count of [2, 3]) await after(() => press(page, "Redo"), count);
  await says(page, "#go-last", "Move 3: Black G7.");
  await after(() => press(page, "Undo"), 2);
  await after(() => play(page, "A1"), 3);
  assert.equal(await page.locator("#table [value=redo]:visible").count(), 0);
});

test("on a phone the board comes into view for a branch, and a collection stays one entry", async (t) => {
  const page = await open(t, PLAYGROUND, PHONE);
  await drop(page, scratch("two.sgf", "(;SZ[9]PB[Ann];B[ee](;W[aa])(;W[ge]))(;SZ[13]PB[Ann];B[aa])"));
  await press(page, "W G5");
  await eventually(() => isInView(page.locator("#go-stage canvas")), true);
  await page.locator("#index").press("ArrowUp");
  await says(page, "#go-title", /13×13/);
  await press(page, "Your work");
  await eventually(() => page.locator("#work-games b", { hasText: "Ann" }).count(), 1);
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
