// Which part of a board is in view. Boards that share a Zoom move together.

const MAX_ZOOM = 200;

export class Zoom extends EventTarget {
  /** 1 shows the whole board. */
  factor = 1;
  /** The top left corner of the view, as shares of the board's width and height. */
  left = 0;
  top = 0;
  #limit = MAX_ZOOM;

  get isAtLimit() {
    return this.factor >= this.#limit;
  }

  /**
   * Lets the view shrink to a few points, and no further.
   * @param {number} side the longer one of the board, in points
   */
  limitFor(side) {
    this.#limit = Math.min(MAX_ZOOM, Math.max(1, side / 6));
    if (this.factor > this.#limit) this.reset();
  }

  reset() {
    this.#set(1, 0, 0);
  }

  /**
   * Zooms in or out, and keeps one place where it is.
   * @param {number} times
   * @param {[number, number]} [place] as shares of the view's width and height
   */
  scale(times, [x, y] = [0.5, 0.5]) {
    const factor = Math.max(1, Math.min(this.factor * times, this.#limit));
    const change = 1 / this.factor - 1 / factor;
    this.#set(factor, this.left + x * change, this.top + y * change);
  }

  /**
   * Drags the board.
   * @param {number} dx as a share of the view's width
   * @param {number} dy as a share of its height
   */
  pan(dx, dy) {
    this.#set(this.factor, this.left - dx / this.factor, this.top - dy / this.factor);
  }

  /**
   * Moves the view as little as will bring a place well into it.
   * @param {number} x as a share of the board's width
   * @param {number} y as a share of its height
   */
  reveal(x, y) {
    const near = (/** @type {number} */ edge, /** @type {number} */ at) => Math.min(Math.max(edge, at - 0.85 / this.factor), at - 0.15 / this.factor);
    this.#set(this.factor, near(this.left, x), near(this.top, y));
  }

  /**
   * @param {number} factor
   * @param {number} left
   * @param {number} top
   */
  #set(factor, left, top) {
    const within = (/** @type {number} */ edge) => Math.max(0, Math.min(edge, 1 - 1 / factor));
    Object.assign(this, { factor, left: within(left), top: within(top) });
    this.dispatchEvent(new Event("change"));
  }
}
