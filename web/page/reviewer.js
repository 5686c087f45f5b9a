// Has the game on the board reviewed, and shows the review in its place.

import { save } from "page/files.js";
import { complain, find } from "page/shell.js";
import { ofThisTab } from "page/storage.js";
import { fill } from "views/dom.js";
import { ReviewView } from "views/review.js";

/** @import { Engine } from "page/engine.js" */
/** @import { OpenEntry } from "page/entries.js" */
/** @import { Review, SavedGame } from "./types.d.ts" */
/** @typedef {{ of: SavedGame, review: Review, sgf: Uint8Array<ArrayBuffer>, html: Uint8Array<ArrayBuffer>, problems: Uint8Array<ArrayBuffer> }} Finished */

/** The keys of a stored game, and of its trial moves, that say which line is on the board. */
const LINE_KEYS = ["sgf", "index", "line", "played", "trial", "start", "moves"];

/**
 * Whether two stored games have the same line on the board, whichever of its moves is on show.
 * @param {SavedGame} one
 * @param {SavedGame} other
 */
const isSameLine = (one, other) => JSON.stringify(one, LINE_KEYS) === JSON.stringify(other, LINE_KEYS);

export class Reviewer {
  #progress = find("#review-progress", HTMLProgressElement);
  #status = find("#review-status");
  #engine;
  #entry;
  #drill;

  /** Whether this tab showed a review before it was reloaded. */
  static wasOpen() {
    return ofThisTab.get("reviewing") === "yes";
  }

  /**
   * @param {Engine} engine
   * @param {OpenEntry<SavedGame>} entry where the review is kept
   * @param {(problems: Uint8Array) => void} drill sets the problems of an SGF collection
   */
  constructor(engine, entry, drill) {
    this.#entry = entry;
    this.#engine = engine;
    this.#drill = drill;
    find("#review-close").onclick = () => {
      this.close();
      find("#go-review").focus();
    };
  }

  /** @param {SavedGame} saved */
  async open(saved) {
    this.#reveal(true);
    this.#show(null);
    find("#review-close").focus();
    try {
      /** @type {Finished | undefined} */
      const kept = await this.#entry.recallDetail("review");
      // A review that release 0.2.0 kept has no reasons or problems, so it is made again.
      this.#show(kept?.problems && isSameLine(kept.of, saved) ? kept : await this.#review(saved));
    } catch (why) {
      this.close();
      complain(why);
    }
  }

  close() {
    this.#engine.stop();
    this.#reveal(false);
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    find("#reviewing").hidden = !isShown;
    find("#table").hidden = isShown;
    ofThisTab.set("reviewing", isShown ? "yes" : "");
  }

  /** @param {SavedGame} saved */
  async #review(saved) {
    const onProgress = (/** @type {{ done: number, moves: number }} */ { done, moves }) => {
      // The second pass over the worst moves takes about as long as the first, and reports no progress.
      Object.assign(this.#progress, { value: done, max: 2 * moves });
      if (done === moves) this.#progress.removeAttribute("value");
      this.#status.textContent = done < moves ? `Judging move ${done + 1} of ${moves}…` : "Looking again at the costliest moves…";
    };
    const finished = { of: saved, ...(await this.#engine.ask({ to: "review", saved }, { onProgress })) };
    await this.#entry.keepDetail("review", finished);
    return finished;
  }

  /** @param {Finished | null} finished */
  #show(finished) {
    this.#progress.hidden = finished !== null;
    this.#status.textContent = "";
    fill(find("#review"), finished && new ReviewView(finished.review).root);
    const problems = finished?.problems;
    Object.assign(find("#review-drill"), { hidden: !problems?.length, onclick: () => problems && this.#drill(problems) });
    for (const ending of /** @type {const} */ (["sgf", "html"])) {
      const onclick = () => finished && save(`${finished.review.title} review`, ending, finished[ending]);
      Object.assign(find(`#review-${ending}`), { hidden: !finished, onclick });
    }
  }
}
