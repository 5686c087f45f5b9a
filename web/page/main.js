// Starts the playground.

import { loadEngine } from "page/engine.js";
import { migrate } from "page/entries.js";
import { acceptDropsAndPastes, pickFiles, takePhoto } from "page/files.js";
import { Go } from "page/go.js";
import { hasLink } from "page/link.js";
import { Mazes } from "page/mazes.js";
import { complain, dismissFailuresOnInput, find, messageOf } from "page/shell.js";
import { keep, ofThisTab, recall } from "page/storage.js";
import { WorkList } from "page/work-list.js";

/** @typedef {"mazes" | "go"} Tab */

/** @type {Tab[]} */
const TABS = ["mazes", "go"];

/** @param {Tab} chosen */
function showTab(chosen) {
  for (const tab of TABS) {
    find(`#${tab}`).hidden = tab !== chosen;
    find(`#tab-${tab}`).ariaCurrent = tab === chosen ? "page" : null;
  }
  ofThisTab.set("tab", chosen);
  keep("tab", chosen);
}

async function wireTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = (await recall("theme")) ?? "";
  find("#theme").onclick = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    keep("theme", (dataset.theme = isDark ? "light" : "dark"));
  };
}

/**
 * A record with moves is a game, whichever tab it is opened in. An SGF file without moves may be a maze.
 * @param {File} file
 */
async function isGame(file) {
  if (/\.(gib|ngf|ugf|ugi)$/i.test(file.name)) return true;
  return /\.sgf$/i.test(file.name) && /;\s*[BW]\s*\[/.test(await file.slice(0, 100_000).text());
}

async function start() {
  const [startEngine] = await Promise.all([loadEngine(), wireTheme(), migrate()]);
  const menuEngine = startEngine();
  const menu = await menuEngine.ask({ to: "menu" });
  menuEngine.stop();
  const halves = { mazes: new Mazes(startEngine, menu), go: new Go(startEngine, menu) };
  const shown = () => (find("#go").hidden ? "mazes" : "go");
  const followLink = async () => {
    if (!hasLink()) return;
    showTab("mazes");
    await halves.mazes.followLink().catch(complain);
  };

  const [tab] = await Promise.all([ofThisTab.get("tab") ?? recall("tab"), halves.mazes.begin(), halves.go.begin()]);
  showTab(tab === "go" ? tab : "mazes");
  await followLink();
  onhashchange = followLink;
  for (const tab of TABS) find(`#tab-${tab}`).onclick = () => showTab(tab);
  new WorkList({ maze: halves.mazes, game: halves.go }, (kind) => showTab(kind === "maze" ? "mazes" : "go"));
  const open = async (/** @type {File[]} */ files) => {
    const tab = (await isGame(files[0])) ? "go" : /\.sgf$/i.test(files[0].name) ? shown() : "mazes";
    showTab(tab);
    halves[tab].openFiles(files).catch(complain);
  };
  acceptDropsAndPastes(open);
  find("#maze-photo").onclick = () => takePhoto(open);
  find("#maze-open").onclick = () => pickFiles(true, open);
  dismissFailuresOnInput();
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping || document.querySelector("dialog[open]")) return;
    if (key === "y" || (key === "z" && event.shiftKey)) halves[shown()].redo();
    else if (key === "z") halves[shown()].undo();
  });
}

try {
  await start();
  find("#starting").remove();
} catch (why) {
  find("#starting").textContent = `The playground could not start (${messageOf(why)}). It needs a browser from 2024 or later.`;
}
