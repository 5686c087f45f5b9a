// The points that wait in one search, as a table.

import { pointName } from "views/board.js";
import { counted, element, rounded, table } from "views/dom.js";

/** @import { Moment } from "views/timeline.js" */
/** @import { Board, Lane } from "./types.d.ts" */

const MAX_ROWS = 50;

/**
 * @param {Board} board
 * @param {Lane} lane
 * @param {Moment} moment
 */
export function frontierTable(board, lane, moment) {
  const [{ timeline }, frontier] = [lane, moment.frontier()];
  const name = (/** @type {number} */ stay, /** @type {Uint32Array} */ column) =>
    pointName(board, column[stay]) + (lane.hasTwoEnds && timeline.isBackward[stay] ? "'" : "");
  const row = (/** @type {number} */ stay) => [
    name(stay, timeline.point),
    ...[timeline.g, timeline.h, timeline.f].map((column) => rounded(column[stay])),
    timeline.parent[stay] === timeline.point[stay] ? "" : name(stay, timeline.parent),
  ];
  const rows = frontier.slice(0, MAX_ROWS).map(row);
  const order = moment.isOrdered ? "in the order in which they stand" : "by f";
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
