// One search of a race: its board, with a caption above and a readout below.

import { BoardView, pointName } from "views/board.js";
import { counted, element, rounded } from "views/dom.js";
import { FrontierView } from "views/frontier.js";
import { Snapshot } from "views/timeline.js";

/** @import { Listener } from "views/board.js" */
/** @import { Zoom } from "views/zoom.js" */
/** @import { Board, Figure, Lane } from "./types.d.ts" */

/**
 * @param {Lane} lane
 * @param {Snapshot} snapshot
 */
function caption(lane, { isDone, step, waiting }) {
  return isDone ? lane.caption : `after ${counted(step, "iteration")}, ${waiting.length.toLocaleString("en")} on the frontier`;
}

export class LaneView {
  #heading = element("h2");
  #caption = element("p", { className: "caption" });
  #readout = element("output", { className: "readout" });
  #view;
  /** @type {{ board: Board, lane: Lane, snapshot: Snapshot, figure: Figure } | null} */
  #shown = null;
  frontier = new FrontierView();
  root;

  /**
   * @param {Listener} listener
   * @param {Zoom} zoom
   */
  constructor(listener, zoom) {
    this.#view = new BoardView(listener, zoom);
    this.root = element("section", { className: "lane" }, this.#heading, this.#caption, this.#view.root, this.#readout);
  }

  /**
   * @param {Board} board
   * @param {Lane | undefined} lane
   * @param {number} step
   * @param {Figure} figure
   */
  show(board, lane, step, figure) {
    this.#shown = lane ? { board, lane, snapshot: new Snapshot(lane, board.stones.length, step), figure } : null;
    this.#heading.textContent = this.#heading.title = lane?.heading ?? "";
    this.#view.root.ariaLabel = `The maze${lane ? `, searched by ${lane.heading}` : ""}. Arrow keys move over it.`;
    this.#caption.textContent = this.#caption.title = this.#shown ? caption(this.#shown.lane, this.#shown.snapshot) : "";
    this.showBoard(board);
    this.inspect(this.#view.cursor);
  }

  /** The height of all but its board, in pixels. */
  get heightOfWords() {
    return this.root.offsetHeight - this.#view.root.offsetHeight;
  }

  tabulate() {
    this.frontier.root.hidden = !this.#shown;
    if (this.#shown) this.frontier.show(this.#shown.board, this.#shown.lane, this.#shown.snapshot);
  }

  /** @param {Board} board */
  showBoard(board) {
    if (!this.#shown) return this.#view.show(board);
    const { lane, snapshot, figure } = Object.assign(this.#shown, { board });
    const write = (/** @type {number} */ point) =>
      figure && snapshot.entryAt[point] >= 0 ? rounded(lane.timeline[figure][snapshot.entryAt[point]], 1) : "";
    const numbered = board.marks.map((mark) => {
      const order = snapshot.isDone && mark.kind === "goal" ? lane.visits.indexOf(mark.point) : -1;
      return order < 0 ? mark : { ...mark, text: String(order + 1) };
    });
    this.#view.show(lane.visits.length > 1 ? { ...board, marks: numbered } : board, {
      shades: snapshot.shades,
      path: snapshot.isDone ? lane.path : [],
      jumps: lane.jumps ? snapshot.jumps() : [],
      latest: snapshot.isDone || snapshot.latest === null ? null : lane.timeline.point[snapshot.latest],
      figure: figure ? write : null,
    });
  }

  /** @param {number | null} point */
  inspect(point) {
    this.#view.cursor = point;
    this.#view.redraw();
    this.#readout.value = this.#shown ? this.#about(point, this.#shown.board, this.#shown.snapshot) : "";
  }

  /**
   * Describes what the search knows of a point. If `point` is null, it describes the point that was expanded last.
   * @param {number | null} point
   * @param {Board} board
   * @param {Snapshot} snapshot
   */
  #about(point, board, { timeline, entryAt, step, latest, isDone }) {
    const entry = point === null ? (isDone ? null : latest) : entryAt[point];
    if (entry === null) return `${matchMedia("(hover: none)").matches ? "Tap" : "Point at"} the board to see g, h and f.`;
    const name = pointName(board, point ?? timeline.point[entry]);
    if (entry < 0) return `${name}: ${board.stones[point ?? 0] ? "a stone" : "not reached"}`;
    const [g, h, f] = [timeline.g, timeline.h, timeline.f].map((column) => rounded(column[entry]));
    const from = timeline.parent[entry] === timeline.point[entry] ? "" : `, from ${pointName(board, timeline.parent[entry])}`;
    const state = timeline.leaves[entry] > step ? "on the frontier" : `expanded at step ${timeline.leaves[entry]}`;
    return `${name}: g ${g}, h ${h}, f ${f}${from}; ${state}`;
  }
}
