// Shows several searches of one maze side by side, at any step. Each search has a lane.

import { BoardView, pointName } from "views/board.js";
import { counted, element, fill, paragraphs, rounded } from "views/dom.js";
import { frontierTable } from "views/frontier.js";
import { css } from "views/paint.js";
import { Stepper } from "views/stepper.js";
import { Snapshot } from "views/timeline.js";

/** @import { Listener } from "views/board.js" */
/** @import { Board, Lane, Race } from "./types.d.ts" */
/** @typedef {"" | "g" | "h" | "f"} Figure */

/** The tables take longer to lay out than all the rest, so after an edit they wait for a pause. */
const PAUSE_MS = 100;
/** A race that is played takes about this long, unless that would be slower than a few steps a second. */
const SECONDS_TO_PLAY = 12;
const KEYS = ["start", "goal", "path", "explored first", "explored last", "frontier"];

/**
 * @param {string} name
 * @param {Record<string, string>} choices the text of each value
 * @param {() => void} onchange
 */
function chooser(name, choices, onchange) {
  const options = Object.entries(choices).map(([value, text]) => element("option", { value }, text));
  return element("select", { ariaLabel: name, title: name, onchange }, ...options);
}

export class RaceView {
  #speed = chooser("Speed", { "1.0": "Steady", 0.2: "Slow", "5.0": "Fast" }, () => {});
  #figure = chooser("Figures in the points", { "": "No figures", g: "Show g", h: "Show h", f: "Show f" }, () => this.#draw());
  #stepper = new Stepper("Step", () => this.#showStep(), (last) => Number(this.#speed.value) * Math.max(6, last / SECONDS_TO_PLAY));
  #track = element("div", { className: "lanes" });
  #verdict = element("div", { className: "verdict" });
  #legend = element("ul", { className: "legend" });
  #tables = element("div", { className: "lanes" });
  #pause = 0;
  /** @type {LaneView[]} */
  #lanes = [];
  /** @type {Race | null} */
  #race = null;
  #listener;

  root = element(
    "div",
    { className: "race" },
    element("div", { className: "bar" }, this.#stepper.root, this.#speed, this.#figure),
    this.#track,
    this.#legend,
    this.#verdict,
    this.#tables,
  );

  /** @param {Listener} [listener] for strokes on any of the boards */
  constructor(listener = {}) {
    this.#listener = listener;
  }

  /** The step that is shown, or null if that is the last one. */
  get step() {
    return this.#stepper.value < this.#stepper.last ? this.#stepper.value : null;
  }

  /**
   * Shows a race at the step that is shown now. If the last step is shown, it shows the new race's last step.
   * @param {Race} race
   */
  show(race) {
    const step = race.step ?? this.step;
    const last = Math.max(0, ...race.lanes.map((lane) => lane.timeline.steps));
    this.#race = race;
    this.#stepper.set(step ?? last, last);
    this.#makeLanes(race.lanes.length || this.#lanes.length || 1);
    this.#figure.hidden = race.board.shape === "pixels";
    const cutShort = race.lanes.filter((lane) => lane.timeline.steps < lane.iterations);
    const cuts = cutShort.map((lane) => `Only the first ${counted(lane.timeline.steps, "step")} of ${lane.heading} can be shown.`);
    fill(this.#verdict, ...paragraphs([race.verdict]), ...paragraphs([...race.notes, ...cuts], "note"));
    const terrain = Object.entries(race.board.terrain).slice(0, 12);
    const terrainKeys = terrain.map(([cost, color]) => legendKey(`costs ${race.board.floatCosts[Number(cost)] ?? cost}`, css(color)));
    fill(this.#legend, ...KEYS.map((key) => legendKey(key)), ...terrainKeys);
    this.#draw();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#tabulate(), PAUSE_MS);
  }

  /**
   * Shows a maze that has changed, while its searches are being run again.
   * @param {Board} board
   */
  showBoard(board) {
    const old = this.#race;
    if (old?.board.width === board.width && old.board.height === board.height) {
      this.#race = { ...old, board };
      for (const lane of this.#lanes) lane.showBoard(board);
    } else {
      this.showUnsearched(board);
    }
  }

  /** @param {Board} board */
  showUnsearched(board) {
    this.show({ title: "", setting: "", description: null, board, lanes: [], step: null, verdict: "", notes: [], leftOut: [] });
  }

  /** The next race is shown at its end. */
  finish() {
    this.#stepper.pause();
    this.#stepper.set(this.#stepper.last);
  }

  /** @param {number} count */
  #makeLanes(count) {
    const hover = (/** @type {number | null} */ point) => this.#lanes.forEach((lane) => lane.inspect(point));
    while (this.#lanes.length < count) {
      const lane = new LaneView({ ...this.#listener, hover });
      this.#lanes.push(lane);
      this.#track.append(lane.root);
    }
    for (const lane of this.#lanes.splice(count)) lane.root.remove();
    this.root.style.setProperty("--across", String(count === 4 ? 2 : Math.min(count, 3)));
  }

  #showStep() {
    this.#draw();
    this.#tabulate();
  }

  #tabulate() {
    fill(this.#tables, ...this.#lanes.map((lane) => lane.table()));
  }

  #draw() {
    const race = this.#race;
    const figure = /** @type {Figure} */ (this.#figure.value);
    if (race) this.#lanes.forEach((view, index) => view.show(race.board, race.lanes.at(index), this.#stepper.value, figure));
  }
}

/**
 * @param {string} meaning
 * @param {string} [color] if the style sheet has none for it
 */
function legendKey(meaning, color = "") {
  const swatch = element("span", { className: `swatch ${meaning.replace(" ", "-")}` });
  swatch.style.background = color;
  return element("li", {}, swatch, meaning);
}

/**
 * @param {Lane} lane
 * @param {Snapshot} snapshot
 */
function caption(lane, { isDone, step, waiting }) {
  return isDone ? lane.caption : `after ${counted(step, "iteration")}, ${waiting.length.toLocaleString("en")} on the frontier`;
}

class LaneView {
  #heading = element("h2");
  #caption = element("p", { className: "caption" });
  #readout = element("output", { className: "readout" });
  #view;
  /** @type {{ board: Board, lane: Lane, snapshot: Snapshot, figure: Figure } | null} */
  #shown = null;
  root;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#view = new BoardView(listener);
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

  table() {
    return this.#shown && frontierTable(this.#shown.board, this.#shown.lane, this.#shown.snapshot);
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
    if (entry === null) return "Point at the board to see g, h and f.";
    const name = pointName(board, point ?? timeline.point[entry]);
    if (entry < 0) return `${name}: ${board.stones[point ?? 0] ? "a stone" : "not reached"}`;
    const [g, h, f] = [timeline.g, timeline.h, timeline.f].map((column) => rounded(column[entry]));
    const from = timeline.parent[entry] === timeline.point[entry] ? "" : `, from ${pointName(board, timeline.parent[entry])}`;
    const state = timeline.leaves[entry] > step ? "on the frontier" : `expanded at step ${timeline.leaves[entry]}`;
    return `${name}: g ${g}, h ${h}, f ${f}${from}; ${state}`;
  }
}
