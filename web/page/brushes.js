// The brushes, and the strokes that are made with them on a maze.

import { find, notify } from "page/shell.js";

/** @import { Listener, PressMode } from "views/board.js" */
/** @import { Board, Request } from "./types.d.ts" */

/** These change the point that is pressed. The others find the nearest open point, or change nothing. */
const PAINTING = ["stone", "terrain", "erase", "goals"];

export class Brushes {
  isStroking = false;
  #cost = find("#cost", HTMLInputElement);
  #swipeDraws = find("#swipe-draws", HTMLInputElement);
  #draw;
  #board;

  /**
   * @param {(request: Request) => void} draw
   * @param {() => Board | undefined} board
   */
  constructor(draw, board) {
    this.#draw = draw;
    this.#board = board;
    find("#brushes").onchange = this.#swipeDraws.onchange = () => this.#show();
    this.#show();
  }

  /** @returns {Listener} */
  get listener() {
    return {
      draws: (isFinger) => this.#brush !== "look" && (!isFinger || this.#swipeDraws.checked),
      press: (point, mode, isTooSmall) => this.#press(point, mode, isTooSmall),
      drag: (point) => this.isStroking && this.#draw({ do: "drag", point }),
      release: () => this.#end("release"),
      cancel: () => this.#end("cancel"),
    };
  }

  /** @param {string} brush */
  choose(brush) {
    find(`#brushes [value="${brush}"]`).click();
  }

  get #brush() {
    return find("#brushes :checked", HTMLInputElement).value;
  }

  #show() {
    const { classList } = find("#mazes");
    classList.toggle("drawing", this.#brush !== "look");
    classList.toggle("swipe-draws", this.#brush !== "look" && this.#swipeDraws.checked);
    find("#cost-field").hidden = this.#brush !== "terrain";
  }

  /**
   * @param {number} point
   * @param {PressMode} mode
   * @param {boolean} isTooSmall
   */
  #press(point, mode, isTooSmall) {
    if (this.#brush === "look") return;
    const brush = mode === "erase" ? mode : this.#brush;
    const isOnAnEnd = this.#board()?.marks.some((mark) => mark.point === point);
    if (isTooSmall && PAINTING.includes(brush) && !isOnAnEnd) return notify("These points are too small to see what you draw. Zoom in first.");
    if (brush === "terrain" && !this.#cost.validity.valid) {
      return notify(`A marsh costs a whole number from ${this.#cost.min} to ${this.#cost.max}.`, { isFailure: true });
    }
    this.isStroking = true;
    this.#draw({ do: "press", point, brush, cost: brush === "terrain" ? this.#cost.valueAsNumber : 1, toggles: mode === "toggle" });
  }

  /** @param {"release" | "cancel"} how */
  #end(how) {
    if (!this.isStroking) return;
    this.isStroking = false;
    this.#draw({ do: how });
  }
}
