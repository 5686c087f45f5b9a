// A board on the page, which follows a mouse, a finger and the keyboard.

import { element } from "views/dom.js";
import { followGestures } from "views/gestures.js";
import { clamp, Geometry, outline, paint, stone } from "views/paint.js";

/** @import { Zoom } from "views/zoom.js" */
/** @import { Board, Overlay } from "./types.d.ts" */

/** @typedef {"toggle" | "draw" | "erase"} PressMode */

/**
 * A press that is held is a stroke. From the keyboard, Shift and an arrow make one.
 * @typedef {object} Listener
 * @property {(point: number | null) => void} [hover]
 * @property {(point: number, isDoubtful: boolean) => void} [choose] a click, a tap, Enter or Space; a finger on small points is doubtful
 * @property {(isFinger: boolean) => boolean} [draws] whether a drag is a stroke; if not, it scrolls or pans
 * @property {(point: number, mode: PressMode, isTooSmall: boolean) => void} [press] a point may be too small to see
 * @property {(point: number) => void} [drag]
 * @property {() => void} [release]
 * @property {() => void} [cancel] the stroke was the beginning of a pinch
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
/** In pixels: points that are closer than these are too small to see, or to be sure of with a finger. */
const MIN_PITCH = { seen: 3, tapped: 28 };
/** Among points that are too small to see, a press within this many pixels of an end takes that end. */
const REACH = 22;

/**
 * @param {Board} board
 * @param {number} point
 */
export function pointName({ width, hasLetters, columns, rows }, point) {
  const x = point % width;
  const y = Math.floor(point / width);
  return hasLetters ? columns[x] + rows[y] : `${x},${y}`;
}

export class BoardView {
  root = element("canvas", { className: "board", role: "img" });
  /** @type {number | null} */
  cursor = null;
  /** The colour of a stone to show faintly under the cursor, or 0. */
  ghost = 0;
  /** @type {number | null} a point that was tapped, where the ghost stays until the move is confirmed */
  pending = null;
  /** @type {Geometry | null} */
  #geometry = null;
  #zoom;
  /** @type {Overlay | null} */
  #overlay = null;
  #listener;
  #isPressed = false;
  /** What moved the cursor last: the keys, or a kind of pointer. */
  #device = "mouse";
  #isRedrawPending = false;

  /**
   * @param {Listener} [listener]
   * @param {Zoom | null} [zoom]
   */
  constructor(listener, zoom = null) {
    this.#listener = listener ?? {};
    this.#zoom = zoom;
    zoom?.addEventListener("change", () => this.#geometry && this.show(this.#geometry.board, this.#overlay));
    new ResizeObserver(() => this.redraw()).observe(this.root);
    if (listener) {
      Object.assign(this.root, { tabIndex: 0, role: "application" });
      this.#followPointer();
      this.#followKeys();
    }
  }

  /**
   * @param {Board} board
   * @param {Overlay | null} [overlay]
   */
  show(board, overlay = null) {
    const zoom = this.#zoom?.factor ?? 1;
    this.root.classList.toggle("zoomed", zoom > 1);
    this.#geometry = new Geometry(board, zoom);
    this.#overlay = overlay;
    if (this.cursor !== null && this.cursor >= board.stones.length) this.cursor = null;
    this.root.style.setProperty("--ratio", String(this.#geometry.width / this.#geometry.height));
    this.redraw();
  }

  redraw() {
    if (this.#isRedrawPending) return;
    this.#isRedrawPending = true;
    requestAnimationFrame(() => {
      this.#isRedrawPending = false;
      this.#paint();
    });
  }

  #paint() {
    const canvas = this.root;
    const geometry = this.#geometry;
    const context = canvas.getContext("2d");
    if (!geometry || !context || !canvas.clientWidth) return;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.max(1, Math.round((width * geometry.height) / geometry.width));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [across, down] = [width, height].map((side) => side * geometry.zoom);
    const { left, top } = this.#zoom ?? { left: 0, top: 0 };
    context.setTransform(across / geometry.width, 0, 0, down / geometry.height, -left * across, -top * down);
    paint(context, geometry, this.#overlay);
    const ghostAt = this.pending ?? (this.#device === "touch" ? null : this.cursor);
    if (this.ghost && ghostAt !== null && !geometry.board.stones[ghostAt]) {
      context.globalAlpha = this.pending === null ? 0.5 : 0.75;
      stone(context, geometry.centre(ghostAt), this.ghost);
      context.globalAlpha = 1;
    }
    if (this.pending !== null) outline(context, geometry, this.pending, "#d62828");
    if (this.cursor === null) return;
    if (this.#device === "keys" || !this.#listener.choose) outline(context, geometry, this.cursor, "#111");
  }

  /** @param {number | null} point */
  #moveTo(point) {
    if (point === this.cursor) return;
    this.cursor = point;
    this.#listener.hover?.(point);
    if (this.#isPressed && point !== null) this.#listener.drag?.(point);
    this.redraw();
  }

  /** @param {PressMode} mode */
  #press(mode) {
    if (this.cursor === null || this.#isPressed) return;
    this.#isPressed = true;
    this.#listener.press?.(this.cursor, mode, this.#device !== "keys" && this.#pitch < MIN_PITCH.seen);
  }

  #release() {
    if (this.#isPressed) this.#listener.release?.();
    this.#isPressed = false;
  }

  /** The distance between two points on the screen, in pixels. */
  get #pitch() {
    const geometry = this.#geometry;
    return geometry ? (geometry.pitch * geometry.zoom * this.root.clientWidth) / geometry.width : 0;
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    const geometry = this.#geometry;
    if (!geometry) return null;
    const box = this.root.getBoundingClientRect();
    const { left, top } = this.#zoom ?? { left: 0, top: 0 };
    const unitsPerPixel = geometry.width / box.width / geometry.zoom;
    const across = left * geometry.width + (clientX - box.left) * unitsPerPixel;
    const down = top * geometry.height + (clientY - box.top) * unitsPerPixel;
    const { point, isOn } = geometry.nearest(across, down);
    if (this.#isPressed) return point;
    return geometry.markAt(across, down, this.#pitch < MIN_PITCH.seen ? REACH * unitsPerPixel : 0) ?? (isOn ? point : null);
  }

  #followPointer() {
    const point = (/** @type {PointerEvent | null} */ event) => {
      this.#device = event?.pointerType ?? this.#device;
      this.#moveTo(event && this.#pointAt(event));
    };
    const begin = (/** @type {PointerEvent} */ event) => {
      point(event);
      this.#press(event.button === 2 ? "erase" : "toggle");
    };
    const tap = (/** @type {PointerEvent} */ event) => {
      begin(event);
      this.#release();
      if (this.cursor !== null) this.#listener.choose?.(this.cursor, this.#device === "touch" && this.#pitch < MIN_PITCH.tapped);
    };
    const cancel = () => {
      if (this.#isPressed) this.#listener.cancel?.();
      this.#isPressed = false;
    };
    const draws = (/** @type {PointerEvent} */ event) => this.#listener.draws?.(event.pointerType === "touch") ?? false;
    followGestures(this.root, this.#zoom, { draws, point, tap, begin, end: () => this.#release(), cancel });
    if (this.#listener.press) this.root.oncontextmenu = (event) => event.preventDefault();
  }

  /**
   * Moves the cursor by a key, and keeps it in view.
   * @param {number} point
   */
  #stepTo(point) {
    this.#moveTo(point);
    if (!this.#geometry || this.#geometry.zoom === 1) return;
    const [x, y] = this.#geometry.centre(point);
    this.#zoom?.reveal(x / this.#geometry.width, y / this.#geometry.height);
  }

  #followKeys() {
    this.root.onkeydown = (event) => {
      const board = this.#geometry?.board;
      const isKnown = event.key in ARROWS || (this.#zoom && event.key in ZOOM_KEYS) || ["Enter", " ", "Delete", "Backspace"].includes(event.key);
      if (!board || !isKnown || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#device = "keys";
      if (event.key in ZOOM_KEYS) this.#zoom?.scale(ZOOM_KEYS[event.key]);
      if (this.cursor === null || event.key in ZOOM_KEYS) return this.#stepTo(this.cursor ?? middle(board));
      if (event.key in ARROWS) {
        const [dx, dy] = ARROWS[event.key];
        const x = (this.cursor % board.width) + dx;
        const y = Math.floor(this.cursor / board.width) + dy;
        if (event.shiftKey) this.#press("draw");
        return this.#stepTo(clamp(y, board.height - 1) * board.width + clamp(x, board.width - 1));
      }
      const isErasing = event.key === "Delete" || event.key === "Backspace";
      this.#press(isErasing ? "erase" : "toggle");
      this.#release();
      if (!isErasing) this.#listener.choose?.(this.cursor, false);
    };
    this.root.onkeyup = (event) => event.key === "Shift" && this.#release();
    this.root.onfocus = () => {
      if (!this.#geometry || !this.root.matches(":focus-visible")) return;
      this.#device = "keys";
      this.#moveTo(this.cursor ?? middle(this.#geometry.board));
    };
    this.root.onblur = () => {
      this.#release();
      this.#moveTo(null);
    };
  }
}

/** @param {Board} board */
function middle({ width, height }) {
  return (height >> 1) * width + (width >> 1);
}
