// The maze half of the page.

import { Stopped } from "page/engine.js";
import { bytesOf, checkSize, save } from "page/files.js";
import { linkTo, takeLink } from "page/link.js";
import { prepared } from "page/pictures.js";
import { Racer } from "page/racer.js";
import { plainSearch, SearchForm } from "page/searches.js";
import { complain, drawSeed, find, messageOf, notify, option } from "page/shell.js";
import { keep, recall } from "page/storage.js";
import { RaceView } from "views/race.js";

/** @import { Engine } from "page/engine.js" */
/** @import { Drawing, Menu, Work } from "./types.d.ts" */

const FIRST_EXAMPLE = 5;
/** A job that takes longer than this shows a notice with a Stop button. */
const SLOW_JOB_MS = 400;

/**
 * Says why a file was not read, and points to any flags that the reason names.
 * @param {HTMLDialogElement} dialog
 * @param {string} reason
 */
function explain(dialog, reason) {
  const fields = [...dialog.querySelectorAll("[name]")];
  const named = fields.filter((field) => reason.includes(`--${field.getAttribute("name")}`));
  for (const field of fields) field.parentElement?.classList.toggle("named", named.includes(field));
  find("#reading .error").textContent = reason;
  if (dialog.open) return;
  find("#reading details", HTMLDetailsElement).open = named.length > 0;
  dialog.showModal();
}

export class Mazes {
  /** @type {Drawing | null} */
  #drawing = null;
  /** Backups in case of a mistake: the last maze that was drawn by hand, and the last maze that was replaced. */
  #backups = { drawn: "", replaced: "" };
  #isStroking = false;
  #view = new RaceView({
    press: (point, manner) => this.#press(point, manner),
    drag: (point) => this.#isStroking && this.#draw({ do: "drag", point }),
    release: () => this.#release(),
  });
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
    /** @type {Work & { drawn: string, replaced: string } | undefined} */
    const kept = await recall("maze");
    this.#form.set(kept?.searches ?? ["greedy", "astar"].map(plainSearch));
    const backups = [kept?.drawn, kept?.replaced].filter((toml) => toml !== kept?.toml);
    this.#backups.drawn = kept?.drawn ?? "";
    for (const toml of [...backups, kept?.toml]) {
      if (toml) await this.#open(toml).catch(complain);
    }
    if (!this.#drawing) await this.#make({ do: "example", number: FIRST_EXAMPLE });
  }

  async followLink() {
    const { toml, searches } = await takeLink();
    await this.#open(toml).catch((why) => {
      throw new Error(`The maze in that link cannot be read: ${messageOf(why)}`);
    });
    this.#form.set(searches);
    this.#changed();
  }

  /** @param {File[]} chosen */
  async openFiles(chosen) {
    checkSize(chosen);
    const ready = await Promise.all(chosen.map((file) => prepared(file, chosen.length === 1)));
    const bytes = await bytesOf(ready.map(({ file }) => file));
    const files = ready.map(({ file }) => ({ name: file.name, length: file.size }));
    const dialog = find("#reading", HTMLDialogElement);
    const form = find("#reading form", HTMLFormElement);
    const read = async () => {
      const fields = [...new FormData(form)].map(([name, value]) => [name, ["costs", "any-goal", "keys", "invert", "outside"].includes(name) || value]);
      try {
        const { reading, isPicture } = await this.#make({ do: "read", files, flags: Object.fromEntries(fields) }, bytes);
        dialog.close();
        const how = [ready[0].change, reading].filter(Boolean).join("; ");
        if (isPicture) find('#brushes [value="ends"]').click();
        notify(how ? `Read as: ${how}.${isPicture ? " Tap the maze to move the nearer end." : ""}` : "");
      } catch (why) {
        if (why instanceof Stopped) return complain(why);
        explain(dialog, messageOf(why));
      }
    };
    form.reset();
    form.onsubmit = (event) => {
      if (event.submitter?.getAttribute("value") === "cancel") return;
      event.preventDefault();
      read();
    };
    await read();
  }

  undo() {
    if (this.#drawing?.canUndo) this.#draw({ do: "undo" });
  }

  get #work() {
    return { toml: this.#drawing?.toml ?? "", searches: this.#form.searches };
  }

  get #brush() {
    return find("#brushes :checked", HTMLInputElement).value;
  }

  #wireTools() {
    const diagonal = find("#diagonal", HTMLInputElement);
    const name = find("#maze-name", HTMLInputElement);
    const visit = find("#visit", HTMLSelectElement);
    const fitBrush = () => {
      find("#mazes").classList.toggle("looking", this.#brush === "look");
      find("#cost-field").hidden = this.#brush !== "terrain";
    };
    fitBrush();
    find("#brushes").onchange = fitBrush;
    find("#maze-undo").onclick = () => this.undo();
    find("#maze-clear").onclick = () => this.#draw({ do: "clear" });
    diagonal.onchange = () => this.#draw({ do: "diagonal", on: diagonal.checked });
    visit.onchange = () => this.#draw({ do: "visit", which: visit.value });
    name.onchange = () => this.#draw({ do: "rename", name: name.value });
  }

  /** @param {Menu} menu */
  #wireSources({ examples, kinds }) {
    const list = find("#examples", HTMLSelectElement);
    const form = find("#generate", HTMLFormElement);
    list.append(...examples.map((name, index) => option(String(index + 1), `${index + 1}. ${name}`)));
    list.onchange = () => list.value && this.#make({ do: "example", number: Number(list.value) }).catch(complain);
    find("#generate select").append(...kinds.map((kind) => option(kind, `Kind: ${kind}`)), option("", "An empty board"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const fields = new FormData(form);
      const width = Number(fields.get("width"));
      const height = Number(fields.get("height"));
      this.#make({ do: "generate", kind: fields.get("kind") || null, width, height, seed: drawSeed() }).catch(complain);
    };
  }

  /**
   * @param {number} point
   * @param {import("views/board.js").PressMode} manner
   */
  #press(point, manner) {
    const cost = find("#cost", HTMLInputElement);
    if (this.#brush === "look") return;
    if (!cost.value || !cost.validity.valid) cost.value = cost.defaultValue;
    this.#isStroking = true;
    const brush = manner === "erase" ? manner : this.#brush;
    this.#draw({ do: "press", point, brush, cost: cost.valueAsNumber, toggles: manner === "toggle" });
  }

  #release() {
    if (!this.#isStroking) return;
    this.#isStroking = false;
    this.#draw({ do: "release" });
  }

  /** @param {{ do: string } & Record<string, unknown>} request */
  #draw(request) {
    this.#drawingEngine.ask({ to: "drawing", ...request }).then((drawing) => {
      if (request.do === "release") this.#backups.drawn = drawing.toml;
      this.#show(drawing);
    }, complain);
  }

  /** @param {string} toml */
  async #open(toml) {
    /** @type {Drawing} */
    const drawing = await this.#drawingEngine.ask({ to: "drawing", do: "open", toml });
    if (drawing.toml !== this.#work.toml) this.#backups.replaced = this.#work.toml;
    this.#view.finish();
    this.#show(drawing);
  }

  /**
   * Asks the engine to make a maze, and opens it.
   * @param {{ do: string } & Record<string, unknown>} request
   * @param {Uint8Array} [files]
   */
  async #make(request, files) {
    const made = await this.#job(request, files);
    await this.#open(made.toml);
    if (request.do !== "example") find("#examples", HTMLSelectElement).value = "";
    find(".lane").scrollIntoView({ block: "nearest" });
    return made;
  }

  /**
   * @param {object} request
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
    const isSame = drawing.toml === this.#drawing?.toml;
    this.#drawing = drawing;
    find("#maze-name", HTMLInputElement).value = drawing.name;
    find("#diagonal", HTMLInputElement).checked = drawing.diagonal;
    find("#visit", HTMLSelectElement).value = drawing.visit;
    find("#maze-undo", HTMLButtonElement).disabled = !drawing.canUndo;
    if (isSame) this.#keep();
    else this.#changed();
  }

  #changed() {
    if (this.#drawing) this.#racer.follow(this.#work, this.#drawing.board);
    find("#link").hidden = true;
    this.#keep();
  }

  #keep() {
    if (!this.#isStroking) keep("maze", { ...this.#work, ...this.#backups });
  }

  async #share() {
    const field = Object.assign(find("#link", HTMLInputElement), { value: await linkTo(this.#work), hidden: false });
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
    const request = { do: "export", ...this.#work, ending, step: this.#view.step };
    save(this.#drawing?.name ?? "", ending, ending === "toml" ? this.#work.toml : (await this.#job(request)).file);
  }
}
