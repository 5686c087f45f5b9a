// The Go half of the page. The game itself is in the worker; this shows it and passes on what is asked.

import { Stopped } from "page/engine.js";
import { bytesOf, pickFiles, save } from "page/files.js";
import { NewGame } from "page/new-game.js";
import { Reviewer } from "page/reviewer.js";
import { complain, drawSeed, find, messageOf, notify } from "page/shell.js";
import { keep, recall } from "page/storage.js";
import { BoardView, pointName } from "views/board.js";
import { button, element, fill, markRow, paragraphs, table } from "views/dom.js";
import { Stepper } from "views/stepper.js";

/** @import { Engine } from "page/engine.js" */
/** @import { Game, Mark, Menu, SavedGame, Thinking } from "./types.d.ts" */

/** The least time before an engine's move, so that the one before it can be seen. */
const PACE_MS = { against: 250, watching: 600 };

export class Go {
  /** @type {Game | null} */
  #game = null;
  /** @type {number | null} the row of the thinking table whose line is on the board */
  #row = null;
  #isPaused = false;
  #isThinking = false;
  #engineTimer = 0;
  #board = new BoardView({ choose: (point) => this.#choose(point), hover: (point) => this.#announce(point) });
  #cursor = element("output", { className: "unseen" });
  #stepper = new Stepper("Move", (moves) => this.#act({ do: "show", moves }), null);
  #engine;
  #reviewer;
  #menu;

  /**
   * @param {() => Engine} startEngine
   * @param {Menu} menu
   */
  constructor(startEngine, menu) {
    this.#engine = startEngine();
    this.#reviewer = new Reviewer(startEngine(), (problems) => this.#replaceWithOffer({ do: "open", index: 1 }, problems).catch(complain));
    this.#menu = menu;
    const newGame = new NewGame(menu, (request) => this.#replace(request));
    const owners = find("#owners", HTMLInputElement);
    const index = find("#index", HTMLInputElement);
    find("#go-stage").append(this.#board.root, this.#stepper.root, this.#cursor);
    this.#stepper.followArrows();
    for (const action of find("#go-actions").querySelectorAll("button")) action.onclick = () => this.#command(action.value);
    owners.onchange = () => this.#act({ do: "owners", on: owners.checked });
    index.onchange = () => {
      const file = new TextEncoder().encode(this.#game?.saved.sgf);
      if (!index.value || !index.reportValidity()) return;
      if (this.#game?.isTraining) this.#act({ do: "problem", number: index.valueAsNumber });
      else this.#replace({ do: "open", index: index.valueAsNumber }, file).catch(complain);
    };
    find("#go-new").onclick = () => this.#game && newGame.open(this.#game);
    find("#go-practice").onclick = () => this.#replaceWithOffer({ do: "practice" }).catch(complain);
    find("#go-open").onclick = () => pickFiles(false, (files) => this.openFiles(files).catch(complain));
    find("#go-save").onclick = () => this.#save();
    find("#go-review").onclick = () => this.#review();
  }

  /** Brings back the game from last time, or begins one. */
  async begin() {
    /** @type {[SavedGame | undefined, boolean | undefined]} */
    const [saved, isReviewing] = await Promise.all([recall("game"), recall("reviewing")]);
    this.#isPaused = true;
    if (saved) await this.#send({ do: "restore", saved }).catch(complain);
    if (this.#game) return isReviewing ? this.#review() : undefined;
    const players = this.#menu.players.slice(0, 2).map(({ spelling }) => spelling);
    await this.#send({ do: "new", size: 9, rules: this.#menu.rules[0], players, seed: drawSeed() });
  }

  /** @param {File[]} files */
  async openFiles([file]) {
    await this.#replaceWithOffer({ do: "open", index: 1 }, await bytesOf([file])).catch((why) => {
      throw new Error(`${file.name}: ${messageOf(why)}`);
    });
  }

  /**
   * Replaces the game, and offers to bring it back if it had moves or a tally.
   * @param {object} request
   * @param {Uint8Array} [files]
   */
  async #replaceWithOffer(request, files) {
    const before = this.#game;
    await this.#replace(request, files);
    if (!before || !(before.played || (before.isTraining && before.tally.length > 0))) return;
    const offer = button("Bring it back", () => this.#replace({ do: "restore", saved: before.saved }).catch(complain));
    notify("That replaced the game on the board.", { offer });
  }

  undo() {
    if (!find("#table").hidden) this.#command("undo");
  }

  /** Trial moves are not in the record until the person asks for them, and saving does ask. */
  async #save() {
    if (this.#game && "trial" in this.#game.saved) await this.#act({ do: "keep" });
    if (this.#game) save(this.#game.isTraining ? "problems" : this.#game.players.join(" v "), "sgf", this.#game.saved.sgf);
  }

  #review() {
    this.#isPaused = true;
    if (this.#game) this.#reviewer.open(this.#game.saved);
  }

  /** @param {string} name of a button */
  #command(name) {
    if (name === "latest") return this.#act({ do: "show", moves: this.#game?.played });
    if (name === "pause" || name === "step") {
      this.#isPaused = name === "step" || !this.#isPaused;
      if (name === "step") this.#think("think");
      return this.#show(this.#game);
    }
    if (name === "hint") return this.#think("hint");
    if (!this.#isThinking || name !== "pass") this.#act({ do: name });
  }

  /** @param {number} point */
  #choose(point) {
    if (this.#row !== null) this.#showLine(null);
    else if (this.#game?.stage !== "engine" && this.#game?.stage !== "judging") this.#act({ do: "point", point });
  }

  /** @param {number | null} point */
  #announce(point) {
    const board = this.#game?.board;
    this.#cursor.value = board && point !== null ? `${pointName(board, point)} ${["empty", "black", "white"][board.stones[point]]}` : "";
  }

  /**
   * Changes the game or its players, without waiting for an engine to finish thinking.
   * @param {object} request
   * @param {Uint8Array} [files]
   */
  async #replace(request, files) {
    if (this.#engine.isBusy) this.#restart();
    this.#isPaused = false;
    await this.#send(request, { files });
    this.#reviewer.close();
    notify("");
  }

  #restart() {
    this.#engine.stop();
    if (this.#game) this.#send({ do: "restore", saved: this.#game.saved }).catch(complain);
  }

  /**
   * @param {object} request
   * @param {Parameters<Engine["ask"]>[1]} [extras]
   */
  async #send(request, extras) {
    clearTimeout(this.#engineTimer);
    try {
      const game = await this.#engine.ask({ to: "game", ...request }, extras);
      keep("game", game.saved);
      this.#game = game;
    } finally {
      this.#show(this.#game);
    }
  }

  /**
   * Sends a request, and shows any refusal beside the board.
   * @param {object} request
   * @param {Parameters<Engine["ask"]>[1]} [extras]
   */
  #act(request, extras) {
    return this.#send(request, extras).catch((why) => {
      if (!(why instanceof Stopped)) find("#go-message").textContent = messageOf(why);
      else if (why.message) {
        complain(why);
        this.#restart();
      }
    });
  }

  /** @param {"think" | "hint"} purpose */
  async #think(purpose) {
    if (this.#isThinking) return;
    this.#isThinking = true;
    find("#go-message").textContent = "Thinking…";
    await this.#act({ do: purpose }, { onProgress: (thinking) => this.#showThinking(thinking) });
    this.#isThinking = false;
  }

  /** @param {Game | null} game */
  #show(game) {
    if (!game) return;
    const { stage, hasPerson } = game;
    // While requests are waiting, the slider is ahead of this answer and must not jump back.
    if (!this.#engine.isBusy) this.#stepper.set(game.shown, game.played);
    this.#board.ghost = stage === "person" ? ["black", "white"].indexOf(game.toPlay) + 1 : 0;
    this.#board.root.ariaLabel = `The board. ${game.caption}. Arrow keys move over it, and Enter plays.`;
    this.#showThinking(game.thinking);
    this.#showLine(null);
    this.#showWords(game);
    this.#showActions(game);
    this.#announce(this.#board.cursor);

    clearTimeout(this.#engineTimer);
    // The try is on the board before the trainer looks at it, since that can take seconds.
    if (stage === "judging" && !this.#engine.isBusy) this.#engineTimer = setTimeout(() => this.#act({ do: "judge" }), PACE_MS.against);
    if (stage === "engine" && (hasPerson || !this.#isPaused) && !this.#engine.isBusy) {
      this.#engineTimer = setTimeout(() => this.#think("think"), hasPerson ? PACE_MS.against : PACE_MS.watching);
    }
  }

  /** @param {Game} game */
  #showWords(game) {
    const player = (/** @type {string} */ side, /** @type {number} */ index) => {
      const isToPlay = game.toPlay === side.toLowerCase() && game.stage !== "over" && game.stage !== "counting";
      const swatch = element("span", { className: `swatch ${index ? "white" : "stone"}` });
      return element("p", { className: isToPlay ? "to-play" : "" }, swatch, `${side}: ${game.players[index]}`);
    };
    const last = game.stage === "person" && game.shown > 0 ? `${game.caption}.` : "";
    find("#go-title").textContent = game.title;
    find("#go-status").textContent = game.status;
    find("#go-message").textContent = game.message || last;
    fill(find("#go-players"), ...(game.isTraining ? [] : ["Black", "White"].map(player)));
    const engines = this.#menu.players.slice(1).filter(({ spelling }) => game.saved.players.includes(spelling));
    fill(find("#go-tally"), ...paragraphs([...engines.map(({ title, about }) => `${title} (${about}).`), ...game.tally]));
    fill(find("#go-notes"), ...paragraphs(game.notes));
    const variations = game.variations.map((name, number) => button(name, () => this.#act({ do: "variation", number })));
    fill(find("#go-variations"), variations.length > 0 && "Variations:", ...variations);
  }

  /** @param {Game} game */
  #showActions({ stage, hasPerson, isTraining, showsOwners, games, saved, played }) {
    const isPlaying = stage === "person" || stage === "engine" || stage === "judging";
    /** @type {Record<string, boolean>} */
    const isOffered = {
      accept: stage === "counting",
      resume: stage === "counting",
      latest: stage === "earlier",
      pause: stage === "engine" && !hasPerson,
      step: stage === "engine" && !hasPerson,
      pass: isPlaying && hasPerson,
      hint: (isPlaying && hasPerson) || stage === "earlier",
      undo: hasPerson && stage !== "earlier",
      resign: isPlaying && hasPerson && !isTraining,
      next: isTraining && saved.index < games,
      retry: isTraining,
      answer: isTraining,
    };
    for (const action of find("#go-actions").querySelectorAll("button")) {
      if (!isOffered[action.value] && action.matches(":focus-visible")) this.#board.root.focus();
      action.hidden = !isOffered[action.value];
    }
    find("#go-actions [value=pause]").textContent = this.#isPaused ? "Go on" : "Pause";
    find("#table").dataset.stage = stage;
    find("#owners", HTMLInputElement).checked = showsOwners;
    find("#go-review", HTMLButtonElement).disabled = played === 0;
    find("#index-field span").textContent = isTraining ? "Problem" : "Game";
    find("#thinking").hidden = isTraining && !this.#game?.thinking;
    find("#index-field").hidden = games === 1;
    Object.assign(find("#index"), { max: games, value: saved.index });
  }

  /** @param {Thinking | null} thinking */
  #showThinking(thinking) {
    if (!thinking) {
      return fill(find("#thinking"), ...paragraphs(["The moves that an engine weighed appear here. Hint asks the neural network."], "note"));
    }
    const { heading, about, table: weighed, rejected, remarks, lines } = thinking;
    fill(
      find("#thinking"),
      element("h3", {}, heading),
      ...paragraphs([about], "note"),
      weighed.rows.length > 0 && table(weighed, (row) => lines.length > 0 && this.#showLine(row === this.#row ? null : row)),
      ...paragraphs([lines.length > 0 ? "Choose a row to see its line on the board." : "", ...remarks], "note"),
      rejected.rows.length > 0 && element("details", {}, element("summary", {}, "The best moves that it rejected"), table(rejected)),
    );
  }

  /** @param {number | null} row null for the game itself */
  #showLine(row) {
    if (!this.#game) return;
    const { board, hint, thinking, status } = this.#game;
    /** @type {Mark[]} */
    const marks = hint === null ? board.marks : [...board.marks, { point: hint, kind: "hint", text: "" }];
    const line = row === null ? undefined : thinking?.lines[row];
    this.#row = row;
    this.#board.show(line ?? { ...board, marks });
    find("#go-status").textContent = line ? `An expected line, numbered. ${line.footnote ?? ""} Choose the board to go back.` : status;
    markRow(find("#thinking"), row);
    if (line) this.#board.root.scrollIntoView({ block: "nearest" });
  }
}
