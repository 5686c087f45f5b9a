// Shows several searches of one maze side by side, at any step. Each search has a lane.

import { button, counted, element, fill, paragraphs } from "views/dom.js";
import { LaneView } from "views/lane.js";
import { css, Geometry } from "views/paint.js";
import { Stepper } from "views/stepper.js";
import { Zoom } from "views/zoom.js";

/** @import { Listener } from "views/board.js" */
/** @import { Board, Figure, Race } from "./types.d.ts" */

/** The tables take longer to lay out than all the rest, so after an edit they wait for a pause. */
const PAUSE_MS = 100;
/** A race that is played takes about this long, unless that would be slower than a few steps a second. */
const SECONDS_TO_PLAY = 12;
/** Slow is for following each step, however many there are. */
const SLOW_STEPS_A_SECOND = 2;
/** In pixels. If the boards would have to be narrower than this to share the window, they scroll. */
const MIN_BOARD_WIDTH = 170;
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
  #speed = chooser("Speed", { steady: "Steady", slow: "Slow", fast: "Fast" }, () => {});
  #figure = chooser("Figures in the points", { "": "No figures", g: "Show g", h: "Show h", f: "Show f" }, () => this.#draw());
  #stepper = new Stepper("Step", () => this.#showStep(), (last) => this.#pace(last));
  #zoom = new Zoom();
  #zoomOut = button("−", () => this.#zoom.scale(0.5), { ariaLabel: "Zoom out", title: "Zoom out", className: "sign" });
  #zoomIn = button("+", () => this.#zoom.scale(2), { ariaLabel: "Zoom in", title: "Zoom in", className: "sign" });
  #bar = element("div", { className: "bar controls" }, this.#stepper.root, this.#speed, this.#figure, this.#zoomOut, this.#zoomIn);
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
    this.#bar,
    this.#track,
    this.#legend,
    this.#verdict,
    this.#tables,
  );

  /** @param {Listener} [listener] for strokes on any of the boards */
  constructor(listener = {}) {
    this.#listener = listener;
    this.#stepper.followArrows(true);
    this.#zoom.addEventListener("change", () => this.#showZoom());
    // The observer must not change sizes itself, or it would be called again in the same frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#bar);
    addEventListener("resize", () => this.#fit());
  }

  /** The figure that is written in the points. */
  get figure() {
    return /** @type {Figure} */ (this.#figure.hidden ? "" : this.#figure.value);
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
    this.#zoom.limitFor(Math.max(race.board.width, race.board.height));
    this.#showZoom();
    this.#draw();
    this.#fit();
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

  /** The next race is shown at its end, and whole. */
  finish() {
    this.#zoom.reset();
    this.#stepper.pause();
    this.#stepper.set(this.#stepper.last);
  }

  /**
   * Steps a second.
   * @param {number} last
   */
  #pace(last) {
    if (this.#speed.value === "slow") return SLOW_STEPS_A_SECOND;
    return (this.#speed.value === "fast" ? 5 : 1) * Math.max(6, last / SECONDS_TO_PLAY);
  }

  /** @param {number} count */
  #makeLanes(count) {
    const hover = (/** @type {number | null} */ point) => this.#inspect(point);
    while (this.#lanes.length < count) {
      const lane = new LaneView({ ...this.#listener, hover }, this.#zoom);
      this.#lanes.push(lane);
      this.#track.append(lane.root);
      this.#tables.append(lane.frontier.root);
    }
    for (const lane of this.#lanes.splice(count)) {
      lane.root.remove();
      lane.frontier.root.remove();
    }
  }

  /** Chooses the number of columns that lets the boards be largest, with all of them in the window. */
  #fit() {
    const width = this.#track.clientWidth;
    if (!this.#race || width === 0) return;
    const { width: across, height: down } = new Geometry(this.#race.board);
    const count = this.#lanes.length;
    const gap = parseFloat(getComputedStyle(this.#track).columnGap);
    // A low window has no room for what is above the controls, so that is left to scroll away.
    const fullHeight = document.documentElement.clientHeight;
    const above = this.#track.getBoundingClientRect().top + scrollY;
    const height = fullHeight - (above < 0.3 * fullHeight ? above : this.#bar.offsetHeight + gap);
    const layout = (/** @type {number} */ columns, /** @type {number} */ rows) => {
      const byHeight = ((height / rows - this.#lanes[0].heightOfWords - gap) * across) / down;
      return { columns, side: Math.min((width - gap * (columns - 1)) / columns, byHeight) };
    };
    const layouts = this.#lanes.map((_, index) => layout(index + 1, Math.ceil(count / (index + 1))));
    const best = layouts.reduce((one, other) => (other.side > one.side ? other : one));
    // On an upright phone, one board that can be drawn on is worth more than several that cannot.
    const isNarrow = width < 2.5 * MIN_BOARD_WIDTH;
    const scrolling = layout(isNarrow ? 1 : Math.min(count, Math.floor(width / (1.4 * MIN_BOARD_WIDTH))), 1);
    const { columns, side } = best.side >= MIN_BOARD_WIDTH && !isNarrow ? best : scrolling;
    this.root.style.setProperty("--across", String(columns));
    this.root.style.setProperty("--side", `${Math.floor(Math.max(side, MIN_BOARD_WIDTH * Math.min(1, across / down)))}px`);
  }

  #showZoom() {
    this.#zoomOut.disabled = this.#zoom.factor === 1;
    this.#zoomIn.disabled = this.#zoom.isAtLimit;
  }

  /** @param {number | null} point */
  #inspect(point) {
    for (const lane of this.#lanes) lane.inspect(point);
  }

  #showStep() {
    // A finger leaves no hover to end, so its point is let go when the race moves on.
    if (matchMedia("(hover: none)").matches) this.#inspect(null);
    this.#draw();
    this.#tabulate();
  }

  #tabulate() {
    for (const lane of this.#lanes) lane.tabulate();
  }

  #draw() {
    const race = this.#race;
    if (race) this.#lanes.forEach((view, index) => view.show(race.board, race.lanes.at(index), this.#stepper.value, this.figure));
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
