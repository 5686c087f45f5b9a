// The dialog that lists a person's mazes and games.

import { allEntries, deleteEntry } from "page/entries.js";
import { complain, confirmed, find } from "page/shell.js";
import { button, element, fill } from "views/dom.js";
import { Geometry, paint } from "views/paint.js";

/** @import { OpenEntry } from "page/entries.js" */
/** @import { Board, Entry, Kind } from "./types.d.ts" */
/** @typedef {{ entry: Pick<OpenEntry<unknown>, "id" | "settled">, openEntry(id: string): Promise<void>, begin(): Promise<void> }} Half */

const PICTURE_PIXELS = 144;

/**
 * A small picture of a board, as an address that holds it.
 * @param {Board} board
 */
export function pictureOf(board) {
  const geometry = new Geometry(board);
  const scale = PICTURE_PIXELS / Math.max(geometry.width, geometry.height);
  const canvas = element("canvas", { width: Math.ceil(scale * geometry.width), height: Math.ceil(scale * geometry.height) });
  const context = canvas.getContext("2d");
  context?.scale(scale, scale);
  if (context) paint(context, geometry, null);
  return canvas.toDataURL("image/webp");
}

export class WorkList {
  #dialog = find("#work", HTMLDialogElement);
  #halves;
  #showHalf;

  /**
   * @param {Record<Kind, Half>} halves
   * @param {(kind: Kind) => void} showHalf
   */
  constructor(halves, showHalf) {
    this.#halves = halves;
    this.#showHalf = showHalf;
    find("#work-open").onclick = async () => {
      await this.#fill();
      this.#dialog.showModal();
    };
  }

  async #fill() {
    await Promise.all(Object.values(this.#halves).map(({ entry }) => entry.settled()));
    const entries = await allEntries();
    for (const kind of Object.keys(this.#halves)) {
      fill(find(`#work-${kind}s`), ...entries.filter((entry) => entry.kind === kind).map((entry) => this.#item(entry)));
    }
  }

  /** @param {Entry} entry */
  #item({ id, kind, name, picture, changed }) {
    const half = this.#halves[kind];
    const open = async () => {
      this.#dialog.close();
      this.#showHalf(kind);
      if (id !== half.entry.id) await half.openEntry(id).catch(complain);
    };
    const remove = async () => {
      if (!(await confirmed(`Delete “${name}”? That cannot be undone.`, "Delete"))) return;
      await deleteEntry(id);
      if (id === half.entry.id) await half.begin();
      await this.#fill();
      find("#work [value=close]").focus();
    };
    const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const words = element("span", {}, element("b", {}, name), element("span", { className: "note" }, when));
    const face = picture ? element("img", { src: picture, alt: "" }) : element("span", { className: "blank" });
    const choice = element("button", { type: "button", onclick: open, ariaCurrent: id === half.entry.id ? "true" : null }, face, words);
    return element("li", {}, choice, button("×", remove, { ariaLabel: `Delete ${name}`, title: "Delete", className: "sign" }));
  }
}
