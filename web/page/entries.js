// A person's mazes and games. Each is an entry in the store, under an id of its own:
//
//   entry/ID          what the list shows of it
//   work/ID/          the maze with its searches, or the game
//   work/ID/DETAIL    what goes with it, such as its review
//
// A tab never writes over what another tab has open or has changed. It goes on in a copy.

import { keep, ofThisTab, outcome, recall, recallAll, under, write } from "page/storage.js";

/** @import { Entry, Kind } from "./types.d.ts" */

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @returns {Promise<Entry[]>} the latest first */
export async function allEntries() {
  return (await recallAll("entry/")).sort((one, other) => other.changed - one.changed);
}

/**
 * @param {IDBObjectStore} store
 * @param {string} id
 */
function remove(store, id) {
  store.delete(`entry/${id}`);
  store.delete(under(`work/${id}/`));
}

/** @param {string} id */
export function deleteEntry(id) {
  return write((store) => remove(store, id));
}

/** Release 0.2.0 kept three mazes under one key, and one game under another. Each becomes an entry. */
export function migrate() {
  return write(async (store) => {
    const [maze, game, review, isReviewing] = await Promise.all(["maze", "game", "review", "reviewing"].map((key) => outcome(store.get(key))));
    let changed = Date.now();
    const add = (/** @type {Kind} */ kind, /** @type {string} */ name, /** @type {object} */ work) => {
      const id = newId();
      store.put({ id, kind, name, picture: "", changed: changed--, isUntouched: false }, `entry/${id}`);
      store.put(work, `work/${id}/`);
      return id;
    };
    const names = { toml: "The last maze", drawn: "The last maze that you drew", replaced: "The maze before the last" };
    const seen = new Set();
    for (const [slot, name] of Object.entries(names)) {
      if (maze?.[slot] && !seen.has(maze[slot])) add("maze", name, { toml: maze[slot], searches: maze.searches });
      seen.add(maze?.[slot]);
    }
    const gameId = game && add("game", "The last game", game);
    if (gameId && review) store.put(review, `work/${gameId}/review`);
    if (gameId && isReviewing) ofThisTab.set("reviewing", "yes");
    for (const key of ["maze", "game", "review", "reviewing"]) store.delete(key);
  }, true);
}

/**
 * The entry of one kind that this tab has open.
 * @template Work
 */
export class OpenEntry {
  id = "";
  #kind;
  /** When the entry was last changed, as far as this tab knows; null if it is not stored yet. */
  #changed = /** @type {number | null} */ (null);
  /** The work as it was last stored, so that looking at an entry does not count as changing it. */
  #stored = "";
  #isUntouched = false;
  #isOursAlone = true;
  #letGo = () => {};
  /** Each write must know what the one before it did. */
  #writes = Promise.resolve();

  /** @param {Kind} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  get isUntouched() {
    return this.#isUntouched;
  }

  /** The entry that this tab had open before a reload, or else the latest. */
  async last() {
    const entries = (await allEntries()).filter(({ kind }) => kind === this.#kind);
    return entries.find(({ id }) => id === ofThisTab.get(this.#kind)) ?? entries.at(0);
  }

  /** Resolves once all that was kept so far is in the store. */
  settled() {
    return this.#writes;
  }

  /**
   * Reads an entry. It becomes the open one only if `show` succeeds.
   * @param {string} id
   * @param {(work: Work) => Promise<Work>} show gives the work as it would be stored again
   */
  async open(id, show) {
    await this.#writes;
    // If another tab writes between these two, the entry is the older, and a change here makes a copy.
    /** @type {Entry | undefined} */
    const entry = await recall(`entry/${id}`);
    const work = await recall(`work/${id}/`);
    if (!entry || !work) throw new Error("That has been deleted, perhaps in another tab.");
    const shown = await show(work);
    await this.#queue(async () => {
      if (id !== this.id) await this.#leave();
      this.#take(id, entry.changed, entry.isUntouched);
      this.#stored = entry.picture ? JSON.stringify(shown) : "";
    });
  }

  /**
   * Starts a new entry. One that holds nothing of the person's, such as an example, goes when it is left untouched.
   * @param {{ isUntouched?: boolean }} [options]
   */
  begin({ isUntouched = false } = {}) {
    return this.#queue(async () => {
      await this.#leave();
      this.#take(newId(), null, isUntouched);
      this.#stored = "";
    });
  }

  /**
   * @param {Work} work
   * @param {string} name
   * @param {() => string} picture
   */
  keep(work, name, picture) {
    const text = JSON.stringify(work);
    return this.#queue(async () => {
      if (text === this.#stored) return;
      this.#isUntouched &&= this.#stored === "";
      this.#stored = text;
      const shown = { kind: this.#kind, name, picture: picture() };
      await write(async (store) => {
        const isAsWeLeftIt = async () => (await outcome(store.get(`entry/${this.id}`)))?.changed === this.#changed;
        if (this.#changed !== null && !(this.#isOursAlone && (await isAsWeLeftIt()))) await this.#goOnInACopy(store);
        this.#changed = Math.max(Date.now(), (this.#changed ?? 0) + 1);
        store.put({ ...shown, id: this.id, changed: this.#changed, isUntouched: this.#isUntouched }, `entry/${this.id}`);
        store.put(work, `work/${this.id}/`);
      });
    });
  }

  /**
   * @param {string} detail
   * @param {unknown} value
   */
  keepDetail(detail, value) {
    return this.#queue(() => keep(`work/${this.id}/${detail}`, value));
  }

  /** @param {string} detail */
  async recallDetail(detail) {
    await this.#writes;
    return recall(`work/${this.id}/${detail}`);
  }

  /** @param {() => Promise<void>} step */
  #queue(step) {
    return (this.#writes = this.#writes.then(step));
  }

  /** @param {IDBObjectStore} store */
  async #goOnInACopy(store) {
    const details = under(`work/${this.id}/`);
    const [keys, values] = await Promise.all([outcome(store.getAllKeys(details)), outcome(store.getAll(details))]);
    const id = newId();
    keys.forEach((key, index) => store.put(values[index], String(key).replace(this.id, id)));
    this.#take(id, null, false);
  }

  async #leave() {
    if (!this.#isUntouched || !this.#isOursAlone) return;
    await write(async (store) => (await outcome(store.get(`entry/${this.id}`)))?.isUntouched && remove(store, this.id), true);
  }

  /**
   * Holds a lock on the entry for as long as it is open here. Where a browser has no locks, as on a
   * site without HTTPS, the time of the last change alone keeps two tabs apart.
   * @param {string} id
   * @param {number | null} changed
   * @param {boolean} isUntouched
   */
  #take(id, changed, isUntouched) {
    this.#changed = changed;
    this.#isUntouched = isUntouched;
    if (id === this.id) return;
    this.id = id;
    ofThisTab.set(this.#kind, id);
    this.#letGo();
    const released = new Promise((resolve) => (this.#letGo = () => resolve(null)));
    this.#isOursAlone = changed === null || !navigator.locks;
    const hold = () => {
      if (id === this.id) this.#isOursAlone = true;
      return released;
    };
    navigator.locks?.request(`gomaze/${id}`, hold).catch(hold);
  }
}
