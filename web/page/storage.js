// Keeps work in the browser, so that a reload loses none. IndexedDB has room for a large map.

import { notify } from "page/shell.js";

const STORE = "work";
let hasWarned = false;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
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
 * @param {string} key
 * @returns {Promise<any>} undefined if there is nothing, or no way to get at it
 */
export function recall(key) {
  return database.then((open) => outcome(open.transaction(STORE).objectStore(STORE).get(key))).catch(() => undefined);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function keep(key, value) {
  try {
    const transaction = (await database).transaction(STORE, "readwrite");
    transaction.objectStore(STORE).put(value, key);
    transaction.commit();
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  } catch {
    if (!hasWarned) notify("This browser will not keep your work. Save it before you leave.", { isFailure: true });
    hasWarned = true;
  }
}
