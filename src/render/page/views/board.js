// A board on the page, which follows a mouse, a finger and the keyboard.

import { element } from "views/dom.js";
import { clamp, Geometry, outline, paint, stone } from "views/paint.js";

/** @import { Board, Overlay } from "./types.d.ts" */

/** @typedef {"toggle" | "draw" | "erase"} PressMode */

/**
 * A press that is held is a stroke. From the keyboard, Shift and an arrow make one.
 * @typedef {object} Listener
 * @property {(point: number | null) => void} [hover]
 * @property {(point: number) => void} [choose] a click, a tap, Enter or Space
 * @property {(point: number, mode: PressMode) => void} [press]
 * @property {(point: number) => void} [drag]
 * @property {() => void} [release]
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
  /** @type {Geometry | null} */
  #geometry = null;
  /** @type {Overlay | null} */
  #overlay = null;
  #listener;
  #isPressed = false;
  /** What moved the cursor last: the keys, or a kind of pointer. */
  #device = "mouse";
  #isRedrawPending = false;

  /** @param {Listener} [listener] */
  constructor(listener) {
    this.#listener = listener ?? {};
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
    this.#geometry = new Geometry(board);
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
    context.setTransform(width / geometry.width, 0, 0, height / geometry.height, 0, 0);
    paint(context, geometry, this.#overlay);
    if (this.cursor === null) return;
    if (this.ghost && this.#device !== "touch" && !geometry.board.stones[this.cursor]) {
      context.globalAlpha = 0.5;
      stone(context, geometry.centre(this.cursor), this.ghost);
      context.globalAlpha = 1;
    }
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
    this.#listener.press?.(this.cursor, mode);
  }

  #release() {
    if (this.#isPressed) this.#listener.release?.();
    this.#isPressed = false;
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    if (!this.#geometry) return null;
    const box = this.root.getBoundingClientRect();
    const scale = this.#geometry.width / box.width;
    const across = (clientX - box.left) * scale;
    const down = (clientY - box.top) * scale;
    const { point, isOn } = this.#geometry.nearest(across, down);
    if (this.#isPressed) return point;
    return this.#geometry.markAt(across, down) ?? (isOn ? point : null);
  }

  #followPointer() {
    const canvas = this.root;
    const follow = (/** @type {PointerEvent} */ event) => {
      this.#device = event.pointerType;
      if (event.isPrimary) this.#moveTo(this.#pointAt(event));
    };
    canvas.onpointermove = follow;
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      follow(event);
      canvas.setPointerCapture(event.pointerId);
      this.#press(event.button === 2 ? "erase" : "toggle");
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => event.isPrimary && this.#release();
    // Lifting a finger also fires this event, but the point that it touched should stay selected.
    canvas.onpointerleave = (event) => event.pointerType === "mouse" && this.#moveTo(null);
    canvas.onclick = (event) => {
      const point = this.#pointAt(event);
      if (point !== null) this.#listener.choose?.(point);
    };
    if (this.#listener.press) canvas.oncontextmenu = (event) => event.preventDefault();
  }

  #followKeys() {
    this.root.onkeydown = (event) => {
      const board = this.#geometry?.board;
      const isKnown = event.key in ARROWS || ["Enter", " ", "Delete", "Backspace"].includes(event.key);
      if (!board || !isKnown || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#device = "keys";
      if (this.cursor === null) return this.#moveTo(middle(board));
      if (event.key in ARROWS) {
        const [dx, dy] = ARROWS[event.key];
        const x = (this.cursor % board.width) + dx;
        const y = Math.floor(this.cursor / board.width) + dy;
        if (event.shiftKey) this.#press("draw");
        return this.#moveTo(clamp(y, board.height - 1) * board.width + clamp(x, board.width - 1));
      }
      const isErasing = event.key === "Delete" || event.key === "Backspace";
      this.#press(isErasing ? "erase" : "toggle");
      this.#release();
      if (!isErasing) this.#listener.choose?.(this.cursor);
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
