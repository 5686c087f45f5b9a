import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { eventually, gomaze, open, PHONE, raced, rowsOf, says, scratch, solved, spot } from "./browser.js";

const MARKUP = `</script></title><img src=x onerror="document.title='run'">`;

test("a race shows each step as the trace has it", async (t) => {
  const maze = ["--example", "5", "--diagonal", "--algo", "greedy,astar:ties=oldest,iddfs"];
  gomaze("solve", ...maze, "--out", scratch("race.html"));
  gomaze("solve", ...maze, "--step", "90", "--trace", scratch("trace.jsonl"));
  const page = await open(t, scratch("race.html"));
  assert.deepEqual(await raced(page), solved(...maze));

  const trace = readFileSync(scratch("trace.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const name = ([x, y]) => "ABCDEFGHJKLMNOPQRST"[x] + (19 - y);
  const figures = (node) => [node.g, node.h, node.f].map((figure) => String(Number(figure.toFixed(2))));
  for (const step of [1, 2, 17, 40]) {
    await page.getByRole("slider").fill(String(step));
    for (const [lane, line] of trace.filter((line) => line.step === step).entries()) {
      const rows = line.frontier.slice(0, 50).map((node) => [name(node.point), ...figures(node), name(node.parent)]);
      assert.deepEqual(await rowsOf(page.locator("table").nth(lane)), rows);
      await page.mouse.move(...(await spot(page.locator("canvas").nth(lane), 19, ...line.point)));
      const [g, h, f] = figures(line);
      const readout = await page.locator(".readout").nth(lane).textContent();
      assert.ok(readout.startsWith(`${name(line.point)}: g ${g}, h ${h}, f ${f}`) && readout.endsWith(`step ${step}`), readout);
    }
  }
});

test("a race plays, and pauses", async (t) => {
  gomaze("solve", "--example", "5", "--step", "3", "--out", scratch("play.html"));
  const page = await open(t, scratch("play.html"));
  await says(page, ".count", "Step 3 of 136");
  await page.getByRole("button", { name: "Play" }).click();
  await eventually(async () => Number(await page.getByRole("slider").inputValue()) > 5, true);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await page.getByRole("slider").inputValue();
  await page.waitForTimeout(400);
  assert.equal(await page.getByRole("slider").inputValue(), paused);
});

test("a maze's name stays text", async (t) => {
  gomaze("solve", scratch("named.toml", `name = '''${MARKUP}'''\nboard = "S . G"`), "--out", scratch("named.html"));
  const page = await open(t, scratch("named.html"));
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [MARKUP, MARKUP]);
  assert.equal(await page.locator("img").count(), 0);
});

test("a review shows the mistakes that the program names, each with its better line", async (t) => {
  const record = scratch("game.sgf", `(;SZ[9]KM[7.5]PB[${MARKUP}]PW[Bo];B[ee]C[${MARKUP}];W[aa];B[cg];W[gc];B[ii];W[cc])`);
  const review = ["analyze", record, "--review", "--engine", "neural:playouts=20", "--seed", "1"];
  const { mistakes } = JSON.parse(gomaze(...review, "--json", "--out", scratch("game.html")));
  assert.ok(["A9", "J1"].every((name) => mistakes.some(({ move }) => move === name)));
  const page = await open(t, scratch("game.html"));
  const rows = await rowsOf(page.locator("table"));
  assert.deepEqual(rows.map((row) => [parseInt(row[0]), row[2], row[3]]), mistakes.map(({ number, move, best }) => [number, move, best]));
  assert.equal(await page.locator(".chart circle").count(), mistakes.flatMap(({ numbers }) => numbers).length);

  await page.keyboard.press("ArrowRight");
  await says(page, ".comments", MARKUP);
  await says(page, "h1", `${MARKUP} (Black) against Bo (White)`);
  await page.locator("tbody tr").first().click();
  await page.getByRole("button", { name: "The better line" }).click();
  await says(page, ".about", new RegExp(`Move ${mistakes[0].number}: .*Numbered: ${mistakes[0].best}`));
  const picture = () => page.locator("canvas").screenshot();
  const better = await picture();
  await page.getByRole("button", { name: "Show the game" }).click();
  await eventually(async () => better.equals(await picture()), false);
});

/** Writes the review of a seeded game, and gives its mistakes. */
function reviewOfAGame(name) {
  gomaze("play", "--black", "random", "--white", "beginner", "--seed", "1", "--json", "--save", scratch(`${name}.sgf`));
  const review = ["analyze", scratch(`${name}.sgf`), "--at", "50", "--review", "--engine", "neural:playouts=8", "--top", "3", "--seed", "1"];
  return JSON.parse(gomaze(...review, "--json", "--out", scratch(`${name}.html`))).mistakes;
}

test("a dot opens its own move, and a punishment can be stepped through", async (t) => {
  const mistakes = reviewOfAGame("dots");
  const page = await open(t, scratch("dots.html"));
  await says(page, ".about", /^What to work on.*should work on/);
  assert.equal(await page.locator('.chart circle[r="3.5"]').count(), mistakes.length);
  const dots = await page.locator(".chart circle").all();
  assert.ok(dots.length > 2 * mistakes.length);
  const opened = [];
  for (const dot of dots) {
    const { x, y, width, height } = await dot.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    opened.push(await page.locator(".about .blame").count() && Number(await page.getByRole("slider").inputValue()));
  }
  assert.ok(!opened.includes(0) && new Set(opened).size === dots.length, String(opened));

  const [{ move, punishment }] = mistakes;
  await page.locator("tbody tr").first().click();
  await page.getByRole("button", { name: "The punishment" }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await says(page, ".about .note", `The punishment, after ${move} ${punishment[0]}.`);
});

test("a review fits a phone, upright or on its side", async (t) => {
  reviewOfAGame("phone");
  for (const viewport of [{ width: 390, height: 844 }, { width: 844, height: 390 }]) {
    const page = await open(t, scratch("phone.html"), { ...PHONE, viewport });
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width);
    assert.ok((await page.getByRole("slider").boundingBox()).width >= 80);
  }
});
