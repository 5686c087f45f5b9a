// The state of a search after some step, computed from the timeline that Rust recorded.
//
// The timeline has an entry for each time that a point was added to the frontier. An entry is an
// index into the timeline's columns, such as `point`, `arrives` and `leaves`.

import { FRONTIER } from "views/paint.js";

/** @import { Lane } from "./types.d.ts" */

export class Snapshot {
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
    /** If the timeline was cut short, its last step shows the result of the search. */
    this.isDone = wanted >= Math.min(iterations, timeline.steps);
    this.shades = new Uint8Array(area);
    /** For each point, the entry whose g, h and f are shown, or -1 if it has not been reached. */
    this.entryAt = new Int32Array(area).fill(-1);
    /** @type {number[]} the entries on the frontier */
    this.waiting = [];
    /** @type {number | null} the entry that this step expanded */
    this.latest = null;

    for (let entry = 0; entry < point.length && arrives[entry] <= step; entry++) {
      if (leaves[entry] > step) {
        this.waiting.push(entry);
      } else if (isExpanded[entry] && leaves[entry] >= roundBegan) {
        this.shades[point[entry]] = 1 + (253 * (leaves[entry] - roundBegan)) / (roundEnds - roundBegan);
        this.entryAt[point[entry]] = entry;
        if (leaves[entry] === step) this.latest = entry;
      }
    }
    for (const entry of this.waiting) {
      if (!this.isDone) this.shades[point[entry]] = FRONTIER;
      if (!this.isDone || !this.shades[point[entry]]) this.entryAt[point[entry]] = entry;
    }
  }

  /** Whether the timeline recorded the order of the frontier at this step. */
  get isOrdered() {
    return this.step <= this.timeline.queueEnds.length;
  }

  /** @param {number} entry */
  isNext(entry) {
    return this.timeline.isExpanded[entry] === 1 && this.timeline.leaves[entry] === this.step + 1;
  }

  /** The entries on the frontier, in their recorded order. Without one, the next to be expanded leads, and the rest go by f. */
  frontier() {
    const { queues, queueEnds, f, leaves } = this.timeline;
    if (this.step === 0) return this.waiting;
    if (this.isOrdered) return Array.from(queues.subarray(queueEnds[this.step - 2] ?? 0, queueEnds[this.step - 1]));
    // Sums that are equal on paper may differ in their last digits.
    const byF = (/** @type {number} */ one, /** @type {number} */ other) => Math.fround(f[one]) - Math.fround(f[other]);
    return this.waiting.toSorted((one, other) => Number(this.isNext(other)) - Number(this.isNext(one)) || byF(one, other) || leaves[one] - leaves[other]);
  }

  /** @returns {[number, number][]} the parent of each reached point, and the point */
  jumps() {
    const { point, parent } = this.timeline;
    return Array.from(this.entryAt.filter((entry) => entry >= 0), (entry) => [parent[entry], point[entry]]);
  }
}
