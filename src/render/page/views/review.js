// A reviewed game: a board to step through, the graph, and each mistake with its reasons and its lines.

import { BoardView } from "views/board.js";
import { Chart } from "views/chart.js";
import { button, element, fill, markRow, paragraphs, table } from "views/dom.js";
import { Stepper } from "views/stepper.js";

/** @import { Review } from "./types.d.ts" */
/** @typedef {"punishment" | "better"} LineName */

const MOVES_A_SECOND = 2;
const LINES = /** @type {const} */ ({
  punishment: { title: "The punishment", key: "A triangle marks a stone that the reason concerns." },
  better: { title: "The better line", key: "The cross is the move that was played." },
});

export class ReviewView {
  #board = new BoardView();
  #stepper = new Stepper("Move", () => this.#show(null), () => MOVES_A_SECOND);
  /** Step 0 of a line is its diagram, and each later step is the position after one more move. */
  #lineStepper = new Stepper("Step", () => this.#show(this.#line), () => MOVES_A_SECOND);
  #footnote = element("p", { className: "footnote" });
  #about = element("div", { className: "about", ariaLive: "polite" });
  #choices = /** @type {const} */ ([
    ["punishment", button(LINES.punishment.title, () => this.#openLine("punishment"))],
    ["better", button(LINES.better.title, () => this.#openLine("better"))],
    [null, button("Show the game", () => this.#openLine(null))],
  ]);
  #comments = element("div", { className: "comments" });
  /** @type {LineName | null} */
  #line = null;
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
    const bar = element("div", { className: "bar" }, worst.length > 0 && button("Next mistake", next), ...this.#choices.map(([, choice]) => choice));
    const side = element(
      "div",
      { className: "side" },
      element("section", {}, bar, this.#about, this.#comments),
      element("section", {}, element("h3", {}, review.scale), this.#chart.root),
      element(
        "section",
        {},
        element("h3", {}, review.heading),
        worst.length > 0 && element("div", { className: "wide" }, table(review.table, (row) => this.#go(worst[row], true))),
        review.noise && element("p", { className: "note" }, review.noise),
      ),
    );
    const stage = element("div", { className: "stage" }, this.#board.root, this.#stepper.root, this.#lineStepper.root, this.#footnote);
    this.root = element("div", { className: "game review" }, stage, side);
    this.#stepper.set(0, positions.length - 1);
    this.#show(null);
    this.#stepper.followArrows();
    this.#lineStepper.followArrows();
  }

  /**
   * @param {number} moves
   * @param {boolean} showsLine whether a mistake opens on a line: its punishment if it has reasons, or else the better line
   */
  #go(moves, showsLine) {
    this.#stepper.set(moves);
    const { mistake } = this.#review.positions[this.#stepper.value];
    const line = mistake?.reasons.length ? "punishment" : "better";
    this.#openLine(showsLine ? line : null);
  }

  /** @param {LineName | null} name null for the game itself */
  #openLine(name) {
    const line = name && this.#review.positions[this.#stepper.value].mistake?.[name];
    this.#stepper.pause();
    this.#lineStepper.pause();
    this.#lineStepper.set(0, line ? line.boards.length - 1 : 0);
    this.#show(line ? name : null);
    if (line) this.#board.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {LineName | null} name */
  #show(name) {
    const moves = this.#stepper.value;
    const { board, caption, standing, comments, mistake } = this.#review.positions[moves];
    const line = name && mistake?.[name];
    const shown = line?.boards[this.#lineStepper.value] ?? board;
    this.#line = name;
    this.#board.show(shown);
    this.#board.root.ariaLabel = caption;
    this.#footnote.textContent = shown.footnote ?? "";
    this.#stepper.root.hidden = Boolean(line);
    this.#lineStepper.root.hidden = !line;
    this.#chart.mark(moves);
    const opening = [...this.#review.advice, "Step through the game, or choose a mistake."];
    fill(
      this.#about,
      element("h2", {}, moves === 0 ? "What to work on" : caption),
      ...paragraphs(moves === 0 ? opening : [standing ?? ""]),
      mistake && element("p", { className: "blame" }, mistake.blame),
      ...paragraphs(mistake?.reasons ?? [], "reason"),
      name && line ? element("p", { className: "note" }, this.#describeLine(name, line.moves)) : null,
    );
    for (const [choice, control] of this.#choices) {
      control.hidden = choice ? !mistake : !line;
      if (choice) control.ariaPressed = String(choice === name);
    }
    fill(this.#comments, ...paragraphs(comments));
    markRow(this.root, this.#review.worst.indexOf(moves));
  }

  /**
   * @param {LineName} name
   * @param {string[]} moves
   */
  #describeLine(name, moves) {
    const step = this.#lineStepper.value;
    if (step > 0) return `${LINES[name].title}, after ${moves.slice(0, step).join(" ")}.`;
    const hasKey = name === "better" || this.#review.positions[this.#stepper.value].mistake?.reasons.length;
    return `Numbered: ${moves.join(" ")}. ${hasKey ? LINES[name].key : ""} The slider steps through the line.`;
  }
}
