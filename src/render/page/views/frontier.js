// The frontier of one search, as a table.

import { pointName } from "views/board.js";
import { counted, element, fill, rounded, table } from "views/dom.js";

/** @import { Snapshot } from "views/timeline.js" */
/** @import { Board, Lane } from "./types.d.ts" */

const MAX_ROWS = 50;

export class FrontierView {
  #heading = element("h3");
  #extent = element("p", { className: "note" });
  /** This stays from step to step, so that it keeps its focus and how far it is scrolled. */
  #scroller = element("div", { className: "scroller", tabIndex: 0, role: "group" });
  #rules = element("p", { className: "note" });
  root = element("section", { className: "frontier" }, this.#heading, this.#extent, this.#scroller, this.#rules);

  /**
   * @param {Board} board
   * @param {Lane} lane
   * @param {Snapshot} snapshot
   */
  show(board, lane, snapshot) {
    const { timeline } = lane;
    const frontier = snapshot.frontier();
    const name = (/** @type {number} */ entry, /** @type {Uint32Array} */ column) =>
      pointName(board, column[entry]) + (lane.hasTwoEnds && timeline.isBackward[entry] ? "'" : "");
    const row = (/** @type {number} */ entry) => [
      name(entry, timeline.point),
      ...[timeline.g, timeline.h, timeline.f].map((column) => rounded(column[entry])),
      timeline.parent[entry] === timeline.point[entry] ? "" : name(entry, timeline.parent),
    ];
    const listed = frontier.slice(0, MAX_ROWS);
    const order = snapshot.isOrdered ? "in the order in which they stand" : "the next one first and then by f";
    const rows = table({ headings: ["Point", ">g", ">h", ">f", "From"], rows: listed.map(row) });
    rows.tBodies[0].rows[listed.findIndex((entry) => snapshot.isNext(entry))]?.classList.add("next");
    const { scrollTop } = this.#scroller;
    this.#heading.textContent = this.#scroller.ariaLabel = `The frontier of ${lane.heading}`;
    this.#extent.textContent = `${counted(frontier.length, "point")}, ${order}${frontier.length > MAX_ROWS ? `; the first ${MAX_ROWS}` : ""}`;
    this.#rules.textContent = lane.rules;
    fill(this.#scroller, rows);
    this.#scroller.scrollTop = scrollTop;
  }
}
