// A slider over steps or moves, with buttons to go one at a time and to play them.

import { button, element } from "views/dom.js";
import { clamp } from "views/paint.js";

export class Stepper {
  #slider = element("input", { type: "range", min: "0", max: "0", oninput: () => this.#choose(this.value) });
  #count = element("output", { className: "count", ariaLive: "off" });
  #play = button("Play", () => (this.isPlaying ? this.pause() : this.play()), { className: "primary play" });
  #frame = 0;
  #noun;
  #show;
  #pace;
  root;

  /**
   * @param {string} noun
   * @param {(step: number) => void} show
   * @param {((last: number) => number) | null} pace steps a second; with none, there is no Play button
   */
  constructor(noun, show, pace) {
    this.#noun = noun;
    this.#show = show;
    this.#pace = pace;
    this.#slider.ariaLabel = noun;
    const by = (/** @type {number} */ change, /** @type {string} */ text, /** @type {string} */ name) =>
      button(text, () => this.#choose(this.value + change), { ariaLabel: `${name} ${noun.toLowerCase()}`, className: "sign" });
    const parts = [pace && this.#play, by(-1, "‹", "Previous"), this.#slider, by(1, "›", "Next"), this.#count];
    this.root = element("div", { className: "stepper" }, ...parts);
  }

  get value() {
    return this.#slider.valueAsNumber;
  }

  get last() {
    return Number(this.#slider.max);
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  /**
   * Moves the slider without calling `show`.
   * @param {number} value
   * @param {number} [last]
   */
  set(value, last = this.last) {
    Object.assign(this.#slider, { max: last, value: clamp(value, last) });
    const [at, of] = [this.value, last].map((count) => count.toLocaleString("en"));
    this.#count.value = `${this.#noun} ${at} of ${of}`;
    // Keep room for the longest number, or the slider would change its length during a drag.
    this.#count.style.minWidth = `${this.#noun.length + 3 + 2 * of.length}ch`;
  }

  /**
   * Lets the ← and → keys move the slider while it is visible, unless another control uses them.
   * @param {boolean} [beginsAgain] whether → goes from the last step to the first, as Play does
   */
  followArrows(beginsAgain = false) {
    addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = event.defaultPrevented || event.altKey || (event.target instanceof Element && event.target.closest("input, select, dialog"));
      if (!by || isTaken || this.root.parentElement?.offsetParent === null || this.root.hidden) return;
      this.#choose(beginsAgain && by > 0 && this.value === this.last && !event.repeat ? 0 : this.value + by);
    });
  }

  play() {
    let position = this.value === this.last ? 0 : this.value;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      position += (Math.min(now - before, 250) / 1000) * (this.#pace?.(this.last) ?? 0);
      before = now;
      this.#frame = requestAnimationFrame(advance);
      if (Math.floor(position) !== this.value) this.#go(Math.floor(position));
      if (position >= this.last) this.pause();
    };
    this.#play.textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} step */
  #choose(step) {
    this.pause();
    this.#go(step);
  }

  /** @param {number} step */
  #go(step) {
    this.set(step);
    this.#show(this.value);
  }
}
