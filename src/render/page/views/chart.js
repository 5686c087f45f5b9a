// The graph of a review: how the game stood after each move, with a dot at each mistake.

/** @import { Review } from "./types.d.ts" */

const WIDTH = 440;
const HEIGHT = 160;
/** The width of a digit of the labels. */
const DIGIT = 7;
const RIGHT = 432;
const TOP = 8;
const BOTTOM = 140;
/** Only the worst mistakes get a large dot, or a long game's graph would be all dots. */
const MAX_LARGE_DOTS = 10;
/** A press this near a dot chooses it, and a pointer that moves no further is not dragging. */
const REACH = 9;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A round step that cuts a range into at most `parts` parts.
 * @param {number} range
 * @param {number} parts
 */
function roundStep(range, parts) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, range / parts)));
  return power * ([1, 2, 5].find((factor) => power * factor * parts >= range) ?? 10);
}

export class Chart {
  #cursor = shape("line", { class: "cursor", y1: TOP, y2: BOTTOM });
  #x;
  root;

  /**
   * @param {Review} review
   * @param {(moves: number) => void} choose
   */
  constructor({ positions, level, scale, worst }, choose) {
    const last = positions.length - 1;
    const known = positions.flatMap(({ figure, mistake }, moves) => (figure === null ? [] : [{ moves, figure, mistake }]));
    const [min, max] = [Math.min, Math.max].map((pick) => known.reduce((best, { figure }) => pick(best, figure), level));
    const step = roundStep(max - min, 4);
    const low = Math.floor((min - 0.01) / step) * step;
    const high = Math.ceil((max + 0.01) / step) * step;
    const left = 10 + DIGIT * Math.max(String(low).length, String(high).length);
    const x = (this.#x = (/** @type {number} */ moves) => left + ((RIGHT - left) * moves) / last);
    const y = (/** @type {number} */ figure) => BOTTOM - ((BOTTOM - TOP) * (figure - low)) / (high - low);

    this.root = shape("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${scale}, by move` });
    for (let figure = low; figure <= high; figure += step) {
      const rule = shape("line", { class: figure === level ? "level" : "rule", x1: left, x2: RIGHT, y1: y(figure), y2: y(figure) });
      this.root.append(rule, shape("text", { x: left - 5, y: y(figure) + 4, "text-anchor": "end" }, String(figure)));
    }
    for (let moves = 0; moves <= last; moves += roundStep(last, 7)) {
      this.root.append(shape("text", { x: x(moves), y: HEIGHT - 4, "text-anchor": "middle" }, String(moves)));
    }
    const points = known.map(({ moves, figure }) => `${x(moves)},${y(figure)}`).join(" ");
    const baseline = [known.at(-1), known.at(0)].map((end) => `${x(end?.moves ?? 0)},${y(level)}`).join(" ");
    const mistakes = known.filter(({ mistake }) => mistake);
    const radius = (/** @type {number} */ moves) => (worst.slice(0, MAX_LARGE_DOTS).includes(moves) ? 3.5 : 1.8);
    const dots = mistakes.map(({ moves, figure }) => shape("circle", { cx: x(moves), cy: y(figure), r: radius(moves) }));
    this.root.append(shape("polygon", { points: `${points} ${baseline}` }), shape("polyline", { points }), this.#cursor, ...dots);

    const place = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const box = this.root.getBoundingClientRect();
      return { across: ((clientX - box.left) * WIDTH) / box.width, down: ((clientY - box.top) * HEIGHT) / box.height };
    };
    const moveAt = (/** @type {number} */ across) => Math.round((last * (across - left)) / (RIGHT - left));
    /** @type {number | null} where a dot was pressed, until the pointer is dragged away */
    let pressedAt = null;
    this.root.onpointerdown = (event) => {
      const { across, down } = place(event);
      const gaps = mistakes.map(({ moves, figure }) => Math.hypot(x(moves) - across, y(figure) - down));
      const gap = Math.min(...gaps);
      pressedAt = gap <= REACH ? across : null;
      choose(gap <= REACH ? mistakes[gaps.indexOf(gap)].moves : moveAt(across));
    };
    this.root.onpointermove = (event) => {
      const { across } = place(event);
      if (!event.buttons || (pressedAt !== null && Math.abs(across - pressedAt) <= REACH)) return;
      pressedAt = null;
      choose(moveAt(across));
    };
  }

  /** @param {number} moves */
  mark(moves) {
    for (const name of ["x1", "x2"]) this.#cursor.setAttribute(name, String(this.#x(moves)));
  }
}
