// Keeps data in the browser, so that a reload loses none. IndexedDB has room for a large map.

import { notify } from "page/shell.js";

const STORE = "work";
let hasWarned = false;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const database = (async () => {
  const opening = indexedDB.open("gomaze");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return outcome(opening);
})();

/**
 * Every key that begins with this text.
 * @param {string} prefix
 */
export function under(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/**
 * @param {string} key
 * @returns {Promise<any>} undefined if there is nothing, or no way to get at it
 */
export function recall(key) {
  return database.then((open) => outcome(open.transaction(STORE).objectStore(STORE).get(key))).catch(() => undefined);
}

/**
 * @param {string} prefix
 * @returns {Promise<any[]>}
 */
export function recallAll(prefix) {
  return database.then((open) => outcome(open.transaction(STORE).objectStore(STORE).getAll(under(prefix)))).catch(() => []);
}

/**
 * Makes changes that are kept together or not at all. No other tab can come between them.
 * @param {(store: IDBObjectStore) => unknown} change
 * @param {boolean} [isQuiet] whether a failure is of no concern to the person
 */
export async function write(change, isQuiet = false) {
  try {
    const transaction = (await database).transaction(STORE, "readwrite");
    const isKept = new Promise((resolve) => Object.assign(transaction, { oncomplete: () => resolve(true), onabort: () => resolve(false) }));
    await change(transaction.objectStore(STORE));
    // Otherwise the browser waits to see if more is coming, and a reload may come first.
    transaction.commit();
    if (await isKept) return;
  } catch {
    // The store is barred, or full. Either way the person gets the same advice.
  }
  if (!hasWarned && !isQuiet) notify("This browser will not keep your work. Save it before you leave.", { isFailure: true });
  hasWarned ||= !isQuiet;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  return write((store) => store.put(value, key), true);
}

/** What belongs to this tab alone, and outlasts a reload. A browser may bar that too. */
export const ofThisTab = {
  get(/** @type {string} */ key) {
    try {
      return sessionStorage.getItem(`gomaze/${key}`);
    } catch {
      return null;
    }
  },
  set(/** @type {string} */ key, /** @type {string} */ value) {
    try {
      sessionStorage.setItem(`gomaze/${key}`, value);
    } catch {
      // The tab then opens the latest work, as a new one does.
    }
  },
};
