// How quickly the page follows: `node tests/speed.js MAP...`. It is a benchmark, not a test.

import { delimiter, join } from "node:path";
import { existsSync } from "node:fs";

import { chromium } from "playwright-core";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
await page.goto(new URL("../gomaze.html", import.meta.url).href);
await page.locator("#race[aria-busy=false]").waitFor();

// From each press on a board until the race that follows from it has been laid out and painted on its canvases.
// The frontier tables are left out: they wait for a pause in the drawing.
await page.evaluate(() => {
  const race = document.querySelector("#race");
  let [began, painting] = [0, 0];
  const frame = requestAnimationFrame;
  window.requestAnimationFrame = (paint) =>
    frame(() => {
      const before = performance.now();
      paint();
      painting += performance.now() - before;
    });
  addEventListener("pointerdown", () => ([began, painting] = [performance.now(), 0]), true);
  new MutationObserver(() => {
    if (race.ariaBusy !== "false" || !began) return;
    race.getBoundingClientRect();
    const answered = performance.now() - began;
    frame(() => window.report({ answered, painting }));
  }).observe(race, { attributeFilter: ["aria-busy"] });
});
let report = () => {};
await page.exposeFunction("report", (times) => report(times));

async function edit(title, moves) {
  await page.getByRole("radio", { name: "Start" }).check();
  const box = await page.locator(".lane canvas").first().boundingBox();
  const times = [];
  for (let move = 0; move < moves; move++) {
    const answer = new Promise((resolve) => (report = resolve));
    // A press moves the start to the nearest open point, so every one changes the race.
    await page.mouse.move(box.x + box.width * (0.06 + 0.05 * (move % 8)), box.y + box.height * 0.93);
    await page.mouse.down();
    times.push(await answer);
    await page.mouse.up();
    await page.waitForTimeout(200);
  }
  const sorted = times.map(({ answered, painting }) => answered + painting).sort((one, other) => one - other);
  console.log(`${title}: median ${sorted[moves >> 1].toFixed(1)} ms, worst ${sorted.at(-1).toFixed(1)} ms`);
  console.log(`  ${(await page.locator(".caption").allTextContents()).join("; ")}`);
}

await edit("19×19", 40);
for (const map of process.argv.slice(2)) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open a file…").click()]);
  await chooser.setFiles(map);
  await page.waitForTimeout(2000);
  console.log(`${map}, end to end: ${(await page.locator(".caption").allTextContents()).join("; ")}`);
  await edit(map, 16);
}
await browser.close();
