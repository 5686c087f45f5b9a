// Reading a maze from files, and the dialog that says how to read them.

import { Stopped } from "page/engine.js";
import { complain, find, messageOf } from "page/shell.js";

/** @import { Source } from "./types.d.ts" */

export class ReadingDialog {
  #dialog = find("#reading", HTMLDialogElement);
  #form = find("#reading form", HTMLFormElement);
  #read;

  /** @param {(source: Source) => Promise<void>} read opens the maze, and fails if the files cannot be read so */
  constructor(read) {
    this.#read = read;
  }

  /**
   * Reads the files. If that fails, it says why and asks how to read them.
   * @param {Source} source
   */
  async attempt(source) {
    try {
      await this.#read(source);
      this.#dialog.close();
    } catch (why) {
      if (why instanceof Stopped) complain(why);
      else this.ask(source, messageOf(why));
    }
  }

  /**
   * @param {Source} source
   * @param {string} [failure] which may name some of the boxes
   */
  ask(source, failure = "") {
    const fields = [...this.#form.querySelectorAll("input"), ...this.#form.querySelectorAll("select")];
    const isSwitch = (/** @type {Element} */ field) => field.matches("[type=checkbox]");
    for (const field of fields) {
      const given = source.flags[field.name];
      Object.assign(field, isSwitch(field) ? { checked: given === true } : { value: given ?? "" });
      const label = field.parentElement?.querySelector("span")?.textContent;
      field.parentElement?.classList.toggle("named", failure.includes(`“${label}”`));
    }
    find("#reading h2").textContent = failure ? "That file could not be read" : `How to read ${source.files[0].name}`;
    find("#reading .error").textContent = failure;
    this.#form.onsubmit = (event) => {
      if (event.submitter?.getAttribute("value") === "cancel") return;
      event.preventDefault();
      const flags = fields.map((field) => [field.name, isSwitch(field) ? field.matches(":checked") : field.value.trim()]);
      this.attempt({ ...source, flags: Object.fromEntries(flags) });
    };
    if (this.#dialog.open) return;
    find("#reading details", HTMLDetailsElement).open = !failure || this.#form.querySelector(".named") !== null;
    this.#dialog.showModal();
  }
}
