// How a search stood after some step, read off the timeline that Rust recorded.

import { FRONTIER } from "views/paint.js";

/** @import { Lane } from "./types.d.ts" */

export class Moment {
  /**
   * @param {Lane} lane
   * @param {number} area the number of points on the board
   * @param {number} wanted the step, which may be past the end
   */
  constructor({ timeline, iterations }, area, wanted) {
    const { point, arrives, leaves, isExpanded } = timeline;
    const step = Math.min(wanted, timeline.steps);
    const roundBegan = timeline.rounds.findLast((first) => first <= step) ?? 0;
    const roundEnds = timeline.rounds.find((first) => first > step) ?? timeline.steps + 1;

    this.timeline = timeline;
    this.step = step;
    /** A search that ran past its timeline shows its result there. */
    this.isDone = wanted >= Math.min(iterations, timeline.steps);
    this.shades = new Uint8Array(area);
    /** The stay that says most about each point, or -1. */
    this.stays = new Int32Array(area).fill(-1);
    /** @type {number[]} */
    this.waiting = [];
    /** @type {number | null} */
    this.latest = null;

    for (let stay = 0; stay < point.length && arrives[stay] <= step; stay++) {
      if (leaves[stay] > step) {
        this.waiting.push(stay);
      } else if (isExpanded[stay] && leaves[stay] >= roundBegan) {
        this.shades[point[stay]] = 1 + (253 * (leaves[stay] - roundBegan)) / (roundEnds - roundBegan);
        this.stays[point[stay]] = stay;
        if (leaves[stay] === step) this.latest = stay;
      }
    }
    for (const stay of this.waiting) {
      if (!this.isDone) this.shades[point[stay]] = FRONTIER;
      if (!this.isDone || !this.shades[point[stay]]) this.stays[point[stay]] = stay;
    }
  }

  /** Whether the timeline has the order in which the frontier stands. */
  get isOrdered() {
    return this.step <= this.timeline.queueEnds.length;
  }

  /** The stays that wait: in that order, or else by f. */
  frontier() {
    const { queues, queueEnds, f } = this.timeline;
    if (this.step === 0) return this.waiting;
    if (this.isOrdered) return Array.from(queues.subarray(queueEnds[this.step - 2] ?? 0, queueEnds[this.step - 1]));
    return this.waiting.toSorted((one, other) => f[one] - f[other]);
  }

  /** @returns {[number, number][]} from where each known point was reached, and the point */
  jumps() {
    const { point, parent } = this.timeline;
    return Array.from(this.stays.filter((stay) => stay >= 0), (stay) => [parent[stay], point[stay]]);
  }
}
