// The frontier of one search, as a table.

import { pointName } from "views/board.js";
import { counted, element, rounded, table } from "views/dom.js";

/** @import { Snapshot } from "views/timeline.js" */
/** @import { Board, Lane } from "./types.d.ts" */

const MAX_ROWS = 50;

/**
 * @param {Board} board
 * @param {Lane} lane
 * @param {Snapshot} snapshot
 */
export function frontierTable(board, lane, snapshot) {
  const { timeline } = lane;
  const frontier = snapshot.frontier();
  const name = (/** @type {number} */ entry, /** @type {Uint32Array} */ column) =>
    pointName(board, column[entry]) + (lane.hasTwoEnds && timeline.isBackward[entry] ? "'" : "");
  const row = (/** @type {number} */ entry) => [
    name(entry, timeline.point),
    ...[timeline.g, timeline.h, timeline.f].map((column) => rounded(column[entry])),
    timeline.parent[entry] === timeline.point[entry] ? "" : name(entry, timeline.parent),
  ];
  const rows = frontier.slice(0, MAX_ROWS).map(row);
  const order = snapshot.isOrdered ? "in the order in which they stand" : "by f";
  const extent = `${counted(frontier.length, "point")}, ${order}${frontier.length > MAX_ROWS ? `; the first ${MAX_ROWS}` : ""}`;
  return element(
    "section",
    { className: "frontier" },
    element("h3", {}, `The frontier of ${lane.heading}`),
    element("p", { className: "note" }, extent),
    element("div", { className: "scroller", tabIndex: 0 }, table({ headings: ["Point", ">g", ">h", ">f", "From"], rows })),
    element("p", { className: "note" }, lane.rules),
  );
}
