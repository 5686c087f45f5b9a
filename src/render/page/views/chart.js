// The graph of a review: how the game stood after each move, with a dot at each mistake.

/** @import { Review } from "./types.d.ts" */

const WIDTH = 440;
const HEIGHT = 160;
const LEFT = 34;
const RIGHT = 432;
const TOP = 8;
const BOTTOM = 140;
/** Only the worst mistakes get a large dot, or a long game's graph would be all dots. */
const MAX_LARGE_DOTS = 10;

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
    const x = (this.#x = (/** @type {number} */ moves) => LEFT + ((RIGHT - LEFT) * moves) / last);
    const y = (/** @type {number} */ figure) => BOTTOM - ((BOTTOM - TOP) * (figure - low)) / (high - low);

    this.root = shape("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${scale}, by move` });
    for (let figure = low; figure <= high; figure += step) {
      const rule = shape("line", { class: figure === level ? "level" : "rule", x1: LEFT, x2: RIGHT, y1: y(figure), y2: y(figure) });
      this.root.append(rule, shape("text", { x: LEFT - 5, y: y(figure) + 4, "text-anchor": "end" }, String(figure)));
    }
    for (let moves = 0; moves <= last; moves += roundStep(last, 7)) {
      this.root.append(shape("text", { x: x(moves), y: HEIGHT - 4, "text-anchor": "middle" }, String(moves)));
    }
    const points = known.map(({ moves, figure }) => `${x(moves)},${y(figure)}`).join(" ");
    const baseline = [known.at(-1), known.at(0)].map((end) => `${x(end?.moves ?? 0)},${y(level)}`).join(" ");
    const mistakes = known.filter(({ mistake }) => mistake);
    const radius = (/** @type {number} */ moves) => (worst.indexOf(moves) < MAX_LARGE_DOTS ? 3.5 : 1.8);
    const dots = mistakes.map(({ moves, figure }) => shape("circle", { cx: x(moves), cy: y(figure), r: radius(moves) }));
    this.root.append(shape("polygon", { points: `${points} ${baseline}` }), shape("polyline", { points }), this.#cursor, ...dots);

    this.root.onpointerdown = this.root.onpointermove = ({ buttons, clientX, type }) => {
      if (!buttons) return;
      const box = this.root.getBoundingClientRect();
      const across = ((clientX - box.left) * WIDTH) / box.width;
      const dot = type === "pointerdown" ? mistakes.find(({ moves }) => Math.abs(x(moves) - across) < 4) : undefined;
      choose(dot?.moves ?? Math.round((last * (across - LEFT)) / (RIGHT - LEFT)));
    };
  }

  /** @param {number} moves */
  mark(moves) {
    for (const name of ["x1", "x2"]) this.#cursor.setAttribute(name, String(this.#x(moves)));
  }
}
