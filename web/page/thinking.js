// The table of the moves that an engine weighed.

import { find } from "page/shell.js";
import { element, fill, paragraphs, table } from "views/dom.js";

/** @import { Thinking } from "./types.d.ts" */

/**
 * @param {Thinking | null} thinking
 * @param {(row: number) => void} choose
 */
export function showThinking(thinking, choose) {
  if (!thinking) {
    return fill(find("#thinking"), ...paragraphs(["The moves that an engine weighed appear here. Hint asks the neural network."], "note"));
  }
  const { heading, about, table: weighed, rejected, remarks, lines } = thinking;
  fill(
    find("#thinking"),
    element("h3", {}, heading),
    ...paragraphs([about], "note"),
    weighed.rows.length > 0 && table(weighed, (row) => lines.length > 0 && choose(row)),
    ...paragraphs([lines.length > 0 ? "Choose a row to see its line on the board." : "", ...remarks], "note"),
    rejected.rows.length > 0 && element("details", {}, element("summary", {}, "The best moves that it rejected"), table(rejected)),
  );
}
