// The Go half of the page. The game itself is in the worker; this shows it and passes on what is asked.

import { Stopped } from "page/engine.js";
import { OpenEntry } from "page/entries.js";
import { bytesOf, pickFiles, save } from "page/files.js";
import { GameTree } from "page/game-tree.js";
import { NewGame } from "page/new-game.js";
import { Reviewer } from "page/reviewer.js";
import { complain, confirmed, drawSeed, find, messageOf, notify } from "page/shell.js";
import { showThinking } from "page/thinking.js";
import { pictureOf } from "page/work-list.js";
import { BoardView, pointName } from "views/board.js";
import { counted, element, fill, markRow, paragraphs } from "views/dom.js";
import { Stepper } from "views/stepper.js";

/** @import { Engine } from "page/engine.js" */
/** @import { Game, Mark, Menu, Request, SavedGame } from "./types.d.ts" */

/** The least time before an engine's move, so that the one before it can be seen. */
const PACE_MS = { against: 250, watching: 600 };
const ACTIONS = /** @type {"button"} */ ("button[value]");

export class Go {
  /** @type {OpenEntry<SavedGame>} */
  entry = new OpenEntry("game");
  /** @type {Game | null} */
  #game = null;
  /** @type {number | null} the row of the thinking table whose line is on the board */
  #row = null;
  /** @type {{ before: SavedGame, after: string }[]} the game on either side of each Undo, the latest last */
  #undone = [];
  #isPaused = false;
  #isThinking = false;
  #engineTimer = 0;
  #board = new BoardView({ choose: (point, isDoubtful) => this.#choose(point, isDoubtful), hover: (point) => this.#announce(point) });
  #cursor = element("output", { className: "unseen" });
  #stepper = new Stepper("Move", (moves) => this.#act({ do: "show", moves }), null);
  #tree = new GameTree((request) => this.#act(request).then(() => find("#go-stage").scrollIntoView({ block: "nearest" })));
  #engine;
  #reviewer;
  #menu;

  /**
   * @param {() => Engine} startEngine
   * @param {Menu} menu
   */
  constructor(startEngine, menu) {
    this.#engine = startEngine();
    this.#reviewer = new Reviewer(startEngine(), this.entry, (problems) => this.#replace({ do: "open", index: 1 }, problems).catch(complain));
    this.#menu = menu;
    const newGame = new NewGame(menu, (request) => this.#replace(request));
    const owners = find("#owners", HTMLInputElement);
    const index = find("#index", HTMLInputElement);
    find("#go-board").prepend(this.#board.root);
    find("#go-stage").append(this.#stepper.root, this.#cursor);
    this.#stepper.followArrows();
    for (const action of find("#table").querySelectorAll(ACTIONS)) action.onclick = () => this.#command(action.value);
    owners.onchange = () => this.#act({ do: "owners", on: owners.checked });
    index.onchange = () => {
      const file = new TextEncoder().encode(this.#game?.saved.sgf);
      if (!index.value || !index.reportValidity()) return;
      if (this.#game?.isTraining) this.#act({ do: "problem", number: index.valueAsNumber });
      else this.#turnTo(index.valueAsNumber, file).catch(complain);
    };
    find("#go-new").onclick = () => this.#game && newGame.open(this.#game);
    find("#go-practice").onclick = () => this.#replace({ do: "practice" }).catch(complain);
    find("#go-open").onclick = () => pickFiles(false, (files) => this.openFiles(files).catch(complain));
    find("#go-save").onclick = () => this.#save();
    find("#go-review").onclick = () => this.#review();
  }

  /** Brings back the game from last time, or begins one. */
  async begin() {
    const wasReviewing = Reviewer.wasOpen();
    const last = await this.entry.last();
    const isOpen = last && (await this.openEntry(last.id).then(() => true, complain));
    if (isOpen) return wasReviewing ? this.#review() : undefined;
    const players = this.#menu.players.slice(0, 2).map(({ spelling }) => spelling);
    await this.#replace({ do: "new", size: 9, rules: this.#menu.rules[0], players, seed: drawSeed() });
  }

  /** @param {string} id */
  async openEntry(id) {
    await this.entry.open(id, async (saved) => {
      this.#interrupt();
      /** @type {Game} */
      const game = await this.#engine.ask({ to: "game", do: "restore", saved });
      this.#game = game;
      return game.saved;
    });
    this.#isPaused = true;
    this.#reviewer.close();
    if (this.#game) await this.#take(this.#game);
    scrollTo(0, 0);
  }

  /** @param {File[]} files */
  async openFiles([file]) {
    await this.#replace({ do: "open", index: 1 }, await bytesOf([file])).catch((why) => {
      throw new Error(`${file.name}: ${messageOf(why)}`);
    });
  }

  undo() {
    if (!find("#table").hidden) this.#command("undo");
  }

  redo() {
    if (!find("#table").hidden) this.#command("redo");
  }

  async #takeBack() {
    const before = this.#game?.saved;
    await this.#act({ do: "undo" });
    const after = JSON.stringify(this.#game?.saved);
    if (!before || this.#game?.isTraining || after === JSON.stringify(before)) return;
    this.#undone.push({ before, after });
    this.#show(this.#game);
  }

  /** An Undo can be reversed only while the game is as that Undo left it. */
  get #canRedo() {
    return this.#undone.at(-1)?.after === JSON.stringify(this.#game?.saved);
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
    if (name === "undo") return this.#takeBack();
    if (name === "redo") return this.#canRedo ? this.#act({ do: "restore", saved: this.#undone.pop()?.before }) : undefined;
    if (name === "hint") return this.#think("hint");
    if (name === "confirm" && this.#board.pending !== null) return this.#choose(this.#board.pending, false);
    if (name === "resign") return confirmed("Resign this game?", "Resign").then((isMeant) => (isMeant ? this.#act({ do: name }) : undefined));
    if (this.#game?.stage !== "engine" || name !== "pass") this.#act({ do: name });
  }

  /**
   * @param {number} point
   * @param {boolean} isDoubtful whether a finger may have missed, so that the stone is first only shown
   */
  #choose(point, isDoubtful) {
    const game = this.#game;
    if (this.#row !== null) return this.#showLine(null);
    if (!game || game.stage === "engine" || game.stage === "judging") return;
    const isAMove = game.stage === "person" || game.stage === "earlier";
    if (isDoubtful && isAMove && point !== this.#board.pending && !game.board.stones[point]) this.#showPending(point);
    else this.#act({ do: "point", point });
  }

  /** @param {number | null} point */
  #showPending(point) {
    const game = this.#game;
    if (!game) return;
    this.#board.pending = point;
    this.#board.ghost = game.stage === "person" || point !== null ? ["black", "white"].indexOf(game.toPlay) + 1 : 0;
    this.#board.redraw();
    Object.assign(find("#go-confirm"), { hidden: point === null, textContent: point === null ? "" : `Play ${pointName(game.board, point)}` });
  }

  /** @param {number | null} point */
  #announce(point) {
    const board = this.#game?.board;
    this.#cursor.value = board && point !== null ? `${pointName(board, point)} ${["empty", "black", "white"][board.stones[point]]}` : "";
  }

  /**
   * Goes on with another game or other players, in an entry of its own.
   * @param {Request} request
   * @param {Uint8Array} [files]
   */
  async #replace(request, files) {
    this.#interrupt();
    this.#isPaused = false;
    await this.#send(request, { files }, () => this.entry.begin({ isUntouched: request.do === "new" || request.do === "practice" }));
    this.#reviewer.close();
    notify("");
    scrollTo(0, 0);
  }

  /**
   * Shows another game of the same file, which stays one entry.
   * @param {number} index
   * @param {Uint8Array} files
   */
  async #turnTo(index, files) {
    this.#interrupt();
    await this.#send({ do: "open", index }, { files });
  }

  /** A worker that is thinking cannot be asked to stop. So it is ended, and a new one is given the game. */
  #interrupt() {
    clearTimeout(this.#engineTimer);
    if (this.#isThinking || this.#game?.stage === "judging") this.#restart();
  }

  #restart() {
    this.#engine.stop();
    this.#isThinking = false;
    if (!this.#game) return;
    const requests = [{ do: "restore", saved: this.#game.saved }, { do: "owners", on: this.#game.showsOwners }];
    for (const request of requests) this.#engine.ask({ to: "game", ...request }).catch(complain);
  }

  /**
   * @param {Request} request
   * @param {Parameters<Engine["ask"]>[1]} [extras]
   * @param {() => void} [onSuccess] runs before the answer is kept
   */
  async #send(request, extras, onSuccess) {
    clearTimeout(this.#engineTimer);
    /** @type {Game} */
    const game = await this.#engine.ask({ to: "game", ...request }, extras).catch((why) => {
      if (!(why instanceof Stopped)) this.#show(this.#game);
      throw why;
    });
    onSuccess?.();
    await this.#take(game);
  }

  /**
   * Keeps the engine's answer, and shows it.
   * @param {Game} game
   */
  async #take(game) {
    this.#game = game;
    const players = game.players.map((player) => this.#menu.players.find(({ spelling }) => spelling === player)?.title ?? player);
    const name = game.isTraining ? game.title : `${players.join(" v ")}, ${counted(game.played, "move")}`;
    this.entry.keep(game.saved, name, () => pictureOf(game.board));
    // The engine has the thinking only of moves that it made since it was started.
    const [latest, before] = game.thinkingKeys;
    if (game.thinking?.key) this.entry.keepDetail(`thinking/${game.thinking.key}`, game.thinking);
    this.#show(game);
    if (!latest || (game.thinking && game.thinking.key !== before)) return;
    const recall = (/** @type {string} */ key) => this.entry.recallDetail(`thinking/${key}`);
    const kept = (await recall(latest)) ?? game.thinking ?? (await recall(before));
    if (!kept || kept === game.thinking || game !== this.#game || this.#isThinking) return;
    game.thinking = kept;
    this.#showThinking(game);
  }

  /**
   * Sends a request without waiting for an engine to finish thinking, and shows any refusal beside the board.
   * @param {Request} request
   */
  #act(request) {
    // A problem would come back at its question, so there the request waits.
    if (this.#isThinking && !this.#game?.isTraining) this.#restart();
    return this.#send(request).catch((why) => this.#showFailure(why));
  }

  /** @param {unknown} why */
  #showFailure(why) {
    if (!(why instanceof Stopped)) find("#go-message").textContent = messageOf(why);
    else if (why.message) {
      complain(why);
      this.#restart();
    }
  }

  /** @param {"think" | "hint"} purpose */
  async #think(purpose) {
    if (this.#isThinking) return;
    this.#isThinking = true;
    find("#go-message").textContent = "Thinking…";
    const onProgress = (/** @type {Game["thinking"]} */ thinking) => showThinking(thinking, () => {});
    await this.#send({ do: purpose }, { onProgress }, () => (this.#isThinking = false)).catch((why) => {
      // If it was interrupted, another request may be thinking by now.
      if (!(why instanceof Stopped)) this.#isThinking = false;
      this.#showFailure(why);
    });
  }

  /** @param {Game | null} game */
  #show(game) {
    if (!game) return;
    const { stage, hasPerson } = game;
    // While requests are waiting, the slider is ahead of this answer and must not jump back.
    if (!this.#engine.isBusy) this.#stepper.set(game.shown, game.played);
    this.#board.root.ariaLabel = `The board. ${game.caption}. Arrow keys move over it, and Enter plays.`;
    this.#showThinking(game);
    this.#showLine(null);
    this.#showWords(game);
    this.#showActions(game);
    this.#showPending(null);
    this.#tree.show(game);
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
    find("#go-title").textContent = game.title;
    find("#go-status").textContent = game.status;
    find("#go-message").textContent = game.message;
    Object.assign(find("#go-pass"), { hidden: !game.isPass || game.stage === "counting" || game.stage === "over", textContent: `${game.toPlay === "black" ? "White" : "Black"} passes` });
    fill(find("#go-players"), ...(game.isTraining ? [] : ["Black", "White"].map(player)));
    const engines = this.#menu.players.slice(1).filter(({ spelling }) => game.saved.players.includes(spelling));
    fill(find("#go-tally"), ...paragraphs([...engines.map(({ title, about }) => `${title} (${about}).`), ...game.tally]));
    fill(find("#go-notes"), ...paragraphs(game.notes));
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
      redo: this.#canRedo,
      keep: "trial" in saved,
      // Resigning would put the trial in place of the game and its result.
      resign: isPlaying && hasPerson && !isTraining && !("trial" in saved),
      next: isTraining && saved.index < games,
      retry: isTraining,
      answer: isTraining,
    };
    for (const action of find("#table").querySelectorAll(ACTIONS)) {
      if (!isOffered[action.value] && action.matches(":focus-visible")) this.#board.root.focus();
      action.hidden = !isOffered[action.value];
    }
    find("#go-actions [value=pause]").textContent = this.#isPaused ? "Go on" : "Pause";
    find("#table").dataset.stage = stage;
    find("#table").classList.toggle("training", isTraining);
    find("#owners", HTMLInputElement).checked = showsOwners;
    find("#go-review", HTMLButtonElement).disabled = played === 0;
    find("#index-field span").textContent = isTraining ? "Problem" : "Game";
    find("#thinking").hidden = isTraining && !this.#game?.thinking;
    find("#index-field").hidden = games === 1;
    Object.assign(find("#index"), { max: games, value: saved.index });
  }

  /** @param {Game} game */
  #showThinking({ thinking, thinkingKeys, caption, shown, isTraining }) {
    const why = thinking?.key === thinkingKeys[0] ? thinking?.why : "";
    fill(find("#go-last"), shown > 0 && !isTraining && element("b", {}, `${caption}.`), why ? ` ${why[0].toUpperCase()}${why.slice(1)}.` : null);
    showThinking(thinking, (row) => this.#showLine(row === this.#row ? null : row));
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
