// Keeps the displayed race up to date, although the maze may change faster than it can be searched.

import { Stopped } from "page/engine.js";
import { complain, find, messageOf } from "page/shell.js";

/** @import { Engine } from "page/engine.js" */
/** @import { RaceView } from "views/race.js" */
/** @import { Board, Work } from "./types.d.ts" */

/** A race that is out of date is stopped once it has taken this long. */
const MAX_STALE_MS = 300;

export class Racer {
  /** @type {{ work: Work, board: Board } | null} */
  #wanted = null;
  /** The TOML of the maze in the displayed race. */
  #raced = "";
  #began = 0;
  #stopTimer = 0;
  #engine;
  #view;

  /**
   * @param {Engine} engine
   * @param {RaceView} view
   */
  constructor(engine, view) {
    this.#engine = engine;
    this.#view = view;
  }

  /**
   * @param {Work} work
   * @param {Board} board which is shown at once
   */
  follow(work, board) {
    this.#wanted = { work, board };
    this.#view.showBoard(board);
    if (!this.#engine.isBusy) return void this.#run();
    clearTimeout(this.#stopTimer);
    this.#stopTimer = setTimeout(() => this.#engine.stop(), this.#began + MAX_STALE_MS - performance.now());
  }

  async #run() {
    const holder = find("#race");
    const error = find("#search-error");
    holder.ariaBusy = "true";
    while (this.#wanted) {
      const { work, board } = this.#wanted;
      const fadeTimer = setTimeout(() => holder.classList.add("stale"), MAX_STALE_MS);
      this.#wanted = null;
      this.#began = performance.now();
      try {
        this.#show((await this.#engine.ask({ to: "mazes", do: "race", ...work })).race);
        this.#raced = work.toml;
        holder.classList.remove("stale");
      } catch (why) {
        holder.classList.add("stale");
        if (why instanceof Stopped) complain(why);
        else error.textContent = messageOf(why);
        if (work.toml !== this.#raced && !this.#wanted) this.#view.showUnsearched(board);
      }
      clearTimeout(fadeTimer);
      clearTimeout(this.#stopTimer);
    }
    holder.ariaBusy = "false";
  }

  /** @param {import("./types.d.ts").Race} race */
  #show(race) {
    this.#view.show(race);
    find("#search-error").textContent = race.leftOut.join(" ");
    find("#maze-about").textContent = race.description;
    if (this.#wanted) this.#view.showBoard(this.#wanted.board);
  }
}
