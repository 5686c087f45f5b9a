// The dialog that chooses the players and the board.

import { drawSeed, find, messageOf, option } from "page/shell.js";
import { keep, recall } from "page/storage.js";
import { element, fill } from "views/dom.js";

/** @import { Game, Menu, Request } from "./types.d.ts" */

const OTHER = "";
const SETTINGS = ["size", "rules", "handicap", "komi"];

class Seat {
  #choice = element("select", { onchange: () => this.#describe() });
  #typed = element("input", { type: "text", placeholder: "lookahead:level=3", spellcheck: false, autocapitalize: "none" });
  #about = element("p", { className: "note" });
  #players;
  root;

  /**
   * @param {string} side
   * @param {Menu["players"]} players
   */
  constructor(side, players) {
    this.#players = players;
    this.#typed.ariaLabel = `${side}'s settings`;
    fill(this.#choice, ...players.map(({ spelling, title }) => option(spelling, title)), option(OTHER, "Another…"));
    this.root = element("div", { className: "seat" }, element("label", {}, side, this.#choice), this.#typed, this.#about);
  }

  get spelling() {
    return this.#choice.value || this.#typed.value;
  }

  set spelling(spelling) {
    this.#choice.value = this.#players.some((player) => player.spelling === spelling) ? spelling : OTHER;
    this.#typed.value = this.#choice.value === OTHER ? spelling : "";
    this.#describe();
  }

  #describe() {
    const about = this.#players[this.#choice.selectedIndex]?.about;
    this.#typed.hidden = about !== undefined;
    this.#about.textContent = about ?? "as on the command line, such as neural:playouts=400 or mcts:time=2s";
  }
}

export class NewGame {
  #dialog = find("#new-game", HTMLDialogElement);
  #error = find("#new-game .error");
  #seats;

  /**
   * @param {Menu} menu
   * @param {(request: Request) => Promise<void>} begin starts the game, and fails if the settings are not valid
   */
  constructor({ players, rules, lesson }, begin) {
    const form = find("#new-game form", HTMLFormElement);
    this.#seats = ["Black", "White"].map((side) => new Seat(side, players));
    fill(find("#seats"), ...this.#seats.map((seat) => seat.root));
    fill(find("#new-game [name=rules]"), ...rules.map((name) => option(name)));
    find("#lesson").textContent = lesson.join("\n");
    form.onsubmit = (event) => {
      const action = event.submitter?.getAttribute("value") ?? "new";
      const fields = new FormData(form);
      if (action === "cancel") return;
      event.preventDefault();
      const [size, handicap, komi] = ["size", "handicap", "komi"].map((name) => (fields.get(name) ? Number(fields.get(name)) : null));
      const players = this.#seats.map((seat) => seat.spelling);
      keep("new-game", { ...Object.fromEntries(fields), players });
      begin({ do: action, size, handicap, komi, rules: fields.get("rules"), players, seed: drawSeed() }).then(
        () => this.#dialog.close(),
        (why) => (this.#error.textContent = messageOf(why)),
      );
    };
  }

  /** @param {Game} game the one on the board */
  async open({ saved, stage }) {
    const last = await recall("new-game");
    for (const name of last ? SETTINGS : []) Object.assign(find(`#new-game [name=${name}]`), { value: last[name] });
    this.#seats.forEach((seat, side) => (seat.spelling = (last ?? saved).players[side]));
    this.#error.textContent = "";
    find("#new-game [value=seat]").hidden = stage === "over" || stage === "counting";
    this.#dialog.showModal();
  }
}
