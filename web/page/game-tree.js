// A record's tree: the moves of the line on the board, with their comments and the branches that leave it.

import { find } from "page/shell.js";
import { button, element, fill } from "views/dom.js";

/** @import { Game, Request } from "./types.d.ts" */

export class GameTree {
  #list = find("#go-tree");
  /** The tree that is listed. Stepping through it moves only the mark, and keeps the focus. */
  #listed = "";
  #act;

  /** @param {(request: Request) => void} act */
  constructor(act) {
    this.#act = act;
    find("#go-main-line").onclick = () => {
      act({ do: "mainline" });
      this.#list.focus();
    };
  }

  /** @param {Game} game */
  show({ tree, shown, saved, isOffTheMainLine }) {
    find("#go-moves").hidden = tree.length < 2 && !tree[0]?.branches.length;
    find("#go-main-line").hidden = !isOffTheMainLine;
    find("#go-trial").hidden = !("trial" in saved);
    const text = JSON.stringify(tree);
    if (text !== this.#listed) {
      if (this.#list.contains(document.activeElement)) this.#list.focus({ preventScroll: true });
      fill(this.#list, ...tree.flatMap((node, moves) => this.#parts(node, moves)));
    }
    this.#listed = text;
    const moves = this.#list.querySelectorAll(/** @type {"button"} */ ("button.move"));
    moves.forEach((move, index) => (move.ariaCurrent = index === shown ? "step" : null));
    // This scrolls only the list, which scrollIntoView would not keep to.
    if (moves[shown]) this.#list.scrollTop = moves[shown].offsetTop - this.#list.clientHeight / 2;
  }

  /**
   * @param {Game["tree"][number]} node
   * @param {number} moves
   */
  #parts({ name, color, comment, branches }, moves) {
    // The arrow keys step through the moves, so Tab stops only at the branches.
    const move = button(name ? `${moves}. ${name}` : "Start", () => this.#act({ do: "show", moves }), { className: `move ${color ?? ""}`, tabIndex: -1 });
    const others = branches.map(({ name, number }) => button(name, () => this.#act({ do: "variation", moves, number })));
    return [
      move,
      comment !== "" && element("p", { className: "note" }, comment),
      others.length > 0 && element("p", { className: "branches" }, `Or, as move ${moves + 1}:`, ...others),
    ];
  }
}
