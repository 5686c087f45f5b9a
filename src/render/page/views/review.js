// A reviewed game: a board to step through, the graph, and each mistake with its better line.

import { BoardView } from "views/board.js";
import { Chart } from "views/chart.js";
import { button, element, fill, markRow, paragraphs, table } from "views/dom.js";
import { Stepper } from "views/stepper.js";

/** @import { Review } from "./types.d.ts" */

const MOVES_A_SECOND = 2;

export class ReviewView {
  #board = new BoardView();
  #stepper = new Stepper("Move", (moves) => this.#show(moves, false), () => MOVES_A_SECOND);
  #about = element("div", { className: "about", ariaLive: "polite" });
  #better = button("", () => this.#show(this.#stepper.value, !this.#showsBetter));
  #comments = element("div", { className: "comments" });
  #showsBetter = false;
  #review;
  #chart;
  root;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    this.#chart = new Chart(review, (moves) => this.#go(moves, false));
    const { positions, worst } = review;
    const next = () => {
      const mistakes = positions.flatMap(({ mistake }, moves) => (mistake ? [moves] : []));
      this.#go(mistakes.find((moves) => moves > this.#stepper.value) ?? mistakes[0], true);
    };
    const side = element(
      "div",
      { className: "side" },
      element("section", {}, this.#about, element("div", { className: "bar" }, worst.length > 0 && button("Next mistake", next), this.#better)),
      element("section", {}, element("h3", {}, review.scale), this.#chart.root),
      element(
        "section",
        {},
        element("h3", {}, review.heading),
        worst.length > 0 && table(review.table, (row) => this.#go(worst[row], true)),
        review.noise && element("p", { className: "note" }, review.noise),
      ),
      this.#comments,
    );
    const stage = element("div", { className: "stage" }, this.#board.root, this.#stepper.root);
    this.root = element("div", { className: "game review" }, stage, side);
    this.#stepper.set(0, positions.length - 1);
    this.#show(0, false);
    this.#stepper.followArrows();
  }

  /**
   * @param {number} moves
   * @param {boolean} showsBetter
   */
  #go(moves, showsBetter) {
    this.#stepper.pause();
    this.#stepper.set(moves);
    this.#show(this.#stepper.value, showsBetter);
    if (showsBetter) this.#board.root.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} moves
   * @param {boolean} showsBetter
   */
  #show(moves, showsBetter) {
    const { board, caption, standing, comments, mistake } = this.#review.positions[moves];
    const better = showsBetter ? mistake : null;
    this.#showsBetter = showsBetter;
    this.#board.show(better?.board ?? board);
    this.#board.root.ariaLabel = caption;
    this.#chart.mark(moves);
    fill(
      this.#about,
      element("h2", {}, caption),
      element("p", {}, standing ?? "Step through the game, or choose a mistake."),
      mistake && element("p", { className: "blame" }, mistake.blame),
      better && element("p", { className: "note" }, `Numbered: ${better.line.join(" ")}. The cross is the move that was played.`),
    );
    Object.assign(this.#better, { hidden: !mistake, textContent: better ? "Show the game" : "Show the better line" });
    fill(this.#comments, ...paragraphs(comments));
    markRow(this.root, this.#review.worst.indexOf(moves));
  }
}
