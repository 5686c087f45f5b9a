// The points that wait in one search, as a table.

import { pointName } from "views/board.js";
import { counted, element, rounded, table } from "views/dom.js";

/** @import { Moment } from "views/tape.js" */
/** @import { Board, Lane } from "./types.d.ts" */

const MOST_ROWS = 50;

/**
 * @param {Board} board
 * @param {Lane} lane
 * @param {Moment} moment
 */
export function frontierTable(board, lane, moment) {
  const [{ tape }, frontier] = [lane, moment.frontier()];
  const name = (/** @type {number} */ stay, /** @type {Uint32Array} */ column) =>
    pointName(board, column[stay]) + (lane.hasTwoEnds && tape.isBackward[stay] ? "'" : "");
  const row = (/** @type {number} */ stay) => [
    name(stay, tape.point),
    ...[tape.g, tape.h, tape.f].map((column) => rounded(column[stay])),
    tape.parent[stay] === tape.point[stay] ? "" : name(stay, tape.parent),
  ];
  const rows = frontier.slice(0, MOST_ROWS).map(row);
  const order = moment.isOrdered ? "in the order in which they stand" : "by f";
  const extent = `${counted(frontier.length, "point")}, ${order}${frontier.length > MOST_ROWS ? `; the first ${MOST_ROWS}` : ""}`;
  return element(
    "section",
    { className: "frontier" },
    element("h3", {}, `The frontier of ${lane.heading}`),
    element("p", { className: "note" }, extent),
    element("div", { className: "scroller", tabIndex: 0 }, table({ headings: ["Point", ">g", ">h", ">f", "From"], rows })),
    element("p", { className: "note" }, lane.rules),
  );
}
