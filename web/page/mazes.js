// The maze half of the page.

import { Brushes } from "page/brushes.js";
import { OpenEntry } from "page/entries.js";
import { bytesOf, checkSize, save } from "page/files.js";
import { linkTo, takeLink } from "page/link.js";
import { prepared } from "page/pictures.js";
import { Racer } from "page/racer.js";
import { ReadingDialog } from "page/reading.js";
import { plainSearch, SearchForm } from "page/searches.js";
import { complain, drawSeed, find, messageOf, notify, option } from "page/shell.js";
import { pictureOf } from "page/work-list.js";
import { RaceView } from "views/race.js";

/** @import { Engine } from "page/engine.js" */
/** @import { Drawing, KeptMaze, Menu, Request, Search, Source } from "./types.d.ts" */

const FIRST_EXAMPLE = 5;
/** A job that takes longer than this shows a notice with a Stop button. */
const SLOW_JOB_MS = 400;

export class Mazes {
  /** @type {OpenEntry<KeptMaze>} */
  entry = new OpenEntry("maze");
  /** @type {Drawing | null} */
  #drawing = null;
  /** How its file was read, if it came from one. */
  #reading = /** @type {string | undefined} */ (undefined);
  /** Resolves once the last change that was asked for is in the drawing. */
  #drawn = Promise.resolve();
  #brushes = new Brushes(
    (request) => this.#draw(request),
    () => this.#drawing?.board,
  );
  #view = new RaceView(this.#brushes.listener);
  #readingDialog = new ReadingDialog((source) => this.#read(source));
  #drawingEngine;
  #jobEngine;
  #racer;
  #form;

  /**
   * @param {() => Engine} startEngine
   * @param {Menu} menu
   */
  constructor(startEngine, menu) {
    this.#drawingEngine = startEngine();
    this.#jobEngine = startEngine();
    this.#racer = new Racer(startEngine(), this.#view);
    this.#form = new SearchForm(menu, () => this.#changed());
    this.#form.set(["greedy", "astar"].map(plainSearch));
    find("#race").append(this.#view.root);
    this.#wireTools();
    this.#wireSources(menu);
    find("#share").onclick = () => this.#share().catch(complain);
    for (const choice of find("#maze-saves").querySelectorAll("button")) {
      choice.onclick = () => this.#export(choice.value).catch(complain);
    }
  }

  /** Brings back the maze from last time, or shows an example. */
  async begin() {
    const last = await this.entry.last();
    const isOpen = last && (await this.openEntry(last.id).then(() => true, complain));
    if (!isOpen) await this.#make({ do: "example", number: FIRST_EXAMPLE }, true);
  }

  /** @param {string} id */
  async openEntry(id) {
    await this.entry.open(id, async ({ toml, searches, reading }) => {
      this.#replace(await this.#ask({ do: "open", toml }), searches, reading);
      return this.#work;
    });
    this.#keep();
  }

  async followLink() {
    const { toml, searches } = await takeLink();
    await this.#beginEntry({ do: "open", toml }, { searches }).catch((why) => {
      throw new Error(`The maze in that link cannot be read: ${messageOf(why)}`);
    });
  }

  /** @param {File[]} chosen */
  async openFiles(chosen) {
    checkSize(chosen);
    const ready = await Promise.all(chosen.map((file) => prepared(file, chosen.length === 1)));
    const bytes = await bytesOf(ready.map(({ file }) => file));
    const files = ready.map(({ file }) => ({ name: file.name, length: file.size }));
    await this.#readingDialog.attempt({ files, bytes, flags: {}, change: ready[0].change });
  }

  undo() {
    this.#drawn.then(() => this.#drawing?.canUndo && this.#draw({ do: "undo" }));
  }

  redo() {
    this.#drawn.then(() => this.#drawing?.canRedo && this.#draw({ do: "redo" }));
  }

  /** @returns {KeptMaze} */
  get #work() {
    return { toml: this.#drawing?.toml ?? "", searches: structuredClone(this.#form.searches), reading: this.#reading };
  }

  #wireTools() {
    const diagonal = find("#diagonal", HTMLInputElement);
    const name = find("#maze-name", HTMLInputElement);
    const visit = find("#visit", HTMLSelectElement);
    find("#maze-undo").onclick = () => this.undo();
    find("#maze-redo").onclick = () => this.redo();
    find("#maze-clear").onclick = () => {
      const isKept = !this.entry.isUntouched;
      this.#beginEntry({ do: "clear" }, { isUntouched: true }).then(() => isKept && notify("The maze that you cleared is under Your work."), complain);
    };
    diagonal.onchange = () => this.#draw({ do: "diagonal", on: diagonal.checked });
    visit.onchange = () => this.#draw({ do: "visit", which: visit.value });
    name.oninput = () => this.#draw({ do: "rename", name: name.value });
    for (const end of ["start", "goal"]) {
      const box = find(`#${end}`, HTMLInputElement);
      box.oninput = () => box.classList.add("typing");
      box.onblur = () => box.classList.remove("typing");
      box.onchange = () => {
        box.classList.remove("typing");
        this.#draw({ do: "place", end, point: box.value });
      };
    }
  }

  /** @param {Menu} menu */
  #wireSources({ examples, kinds }) {
    const list = find("#examples", HTMLSelectElement);
    const form = find("#generate", HTMLFormElement);
    list.append(...examples.map((name, index) => option(String(index + 1), `${index + 1}. ${name}`)));
    // The button opens the same example again, which choosing it in the list cannot.
    find("#example-open").onclick = () => this.#make({ do: "example", number: Number(list.value) }, true).catch(complain);
    list.value = String(FIRST_EXAMPLE);
    list.onchange = () => find("#example-open").click();
    find("#generate select").append(...kinds.map((kind) => option(kind, `Kind: ${kind}`)), option("", "An empty board"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const fields = new FormData(form);
      const kind = fields.get("kind") || null;
      const [width, height] = ["width", "height"].map((side) => Number(fields.get(side)));
      this.#make({ do: "generate", kind, width, height, seed: drawSeed() }, kind === null).catch(complain);
    };
    find("#read-again").onclick = async () => {
      const source = await this.entry.recallDetail("source");
      if (source) this.#readingDialog.ask(source);
      else notify("This browser did not keep the file. Open it again.", { isFailure: true });
    };
  }

  /**
   * @param {Request} request
   * @returns {Promise<Drawing>}
   */
  #ask(request) {
    return this.#drawingEngine.ask({ to: "drawing", ...request });
  }

  /** @param {Request} request */
  #draw(request) {
    this.#drawn = this.#ask(request).then((drawing) => {
      const isSame = drawing.toml === this.#drawing?.toml;
      this.#show(drawing);
      if (isSame) this.#keep();
      else this.#changed();
    }, complain);
  }

  /**
   * Asks the engine to make a maze, and opens it.
   * @param {Request} request
   * @param {boolean} isUntouched whether it could be made again just as it is
   */
  async #make(request, isUntouched) {
    const { toml } = await this.#job(request);
    await this.#beginEntry({ do: "open", toml }, { isUntouched });
  }

  /** @param {Source} source */
  async #read(source) {
    const { toml, reading, isPicture } = await this.#job({ do: "read", files: source.files, flags: source.flags }, source.bytes);
    await this.#beginEntry({ do: "open", toml }, { reading: [source.change, reading].filter(Boolean).join("; ") });
    this.entry.keepDetail("source", source);
    if (isPicture) this.#brushes.choose("ends");
    notify(isPicture ? "Tap the maze to move the nearer end." : "");
  }

  /**
   * Leaves the maze that is open as it is, and goes on with a new one in an entry of its own.
   * @param {Request} request
   * @param {{ searches?: Search[], reading?: string, isUntouched?: boolean }} options
   */
  async #beginEntry(request, { searches = this.#form.searches, reading, isUntouched = false }) {
    const isFirst = !this.#drawing;
    const drawing = await this.#ask(request);
    this.entry.begin({ isUntouched });
    this.#replace(drawing, searches, reading);
    this.#keep();
    if (!isFirst) find(".lane").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Drawing} drawing
   * @param {Search[]} searches
   * @param {string | undefined} reading
   */
  #replace(drawing, searches, reading) {
    this.#reading = reading;
    find("#read-as").hidden = reading === undefined;
    find("#read-as span").textContent = reading ? `Read as: ${reading}.` : "Read from a file.";
    find("#maze-name", HTMLInputElement).value = drawing.name;
    this.#form.set(searches);
    this.#view.finish();
    this.#show(drawing);
    this.#race();
  }

  /**
   * @param {Request} request
   * @param {Uint8Array} [files]
   */
  async #job(request, files) {
    if (this.#jobEngine.isBusy) this.#jobEngine.stop();
    let isSlow = false;
    const timer = setTimeout(() => {
      isSlow = true;
      notify("Working…", { cancel: () => this.#jobEngine.stop() });
    }, SLOW_JOB_MS);
    try {
      return await this.#jobEngine.ask({ to: "mazes", ...request }, { files });
    } finally {
      clearTimeout(timer);
      if (isSlow) notify("");
    }
  }

  /** @param {Drawing} drawing */
  #show(drawing) {
    this.#drawing = drawing;
    const ends = { start: drawing.start, goal: drawing.goals > 1 ? `${drawing.goals} goals` : drawing.goal };
    // The answer to one box may come while the next point is being typed.
    for (const [end, value] of Object.entries(ends)) Object.assign(document.querySelector(`#${end}:not(.typing)`) ?? {}, { value });
    find("#goal", HTMLInputElement).disabled = drawing.goals > 1;
    find("#diagonal", HTMLInputElement).checked = drawing.diagonal;
    find("#visit", HTMLSelectElement).value = drawing.visit;
    find("#maze-undo", HTMLButtonElement).disabled = !drawing.canUndo;
    find("#maze-redo", HTMLButtonElement).disabled = !drawing.canRedo;
  }

  #changed() {
    this.#race();
    this.#keep();
  }

  #race() {
    if (this.#drawing) this.#racer.follow(this.#work, this.#drawing.board);
    find("#link").hidden = true;
  }

  #keep() {
    if (!this.#drawing || this.#brushes.isStroking) return;
    const { name, board } = this.#drawing;
    this.entry.keep(this.#work, name || `A maze of ${board.width}×${board.height}`, () => pictureOf(board));
  }

  async #share() {
    await this.#drawn;
    const { toml, searches } = this.#work;
    const field = Object.assign(find("#link", HTMLInputElement), { value: await linkTo({ toml, searches }), hidden: false });
    field.select();
    const reach = location.protocol === "file:" ? " It works where this file has the same path; put the file on the web to share it widely." : "";
    try {
      await navigator.clipboard.writeText(field.value);
      notify(`The link is copied.${reach}`);
    } catch {
      notify(`Copy the link from its box.${reach}`);
    }
  }

  /** @param {string} ending */
  async #export(ending) {
    await this.#drawn;
    const label = (ending !== "html" && this.#view.figure) || null;
    const request = { do: "export", ...this.#work, ending, step: this.#view.step, label };
    save(this.#drawing?.name ?? "", ending, ending === "toml" ? this.#work.toml : (await this.#job(request)).file);
  }
}
