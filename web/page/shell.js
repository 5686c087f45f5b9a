// What both halves of the page share: finding elements, and showing notices to the user.

import { button, element, fill } from "views/dom.js";

const NOTICE_SECONDS = 8;
let hideTimer = 0;

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new TypeError(`The page has no ${selector}.`);
  return /** @type {Kind} */ (found);
}

/**
 * @param {string} value
 * @param {string} [text]
 */
export function option(value, text = value) {
  return element("option", { value }, text);
}

/** @param {unknown} why */
export function messageOf(why) {
  return why instanceof Error ? why.message : String(why);
}

/**
 * Shows a notice. A failure stays until the user does something else. An empty text removes the notice.
 * @param {string} text
 * @param {{ isFailure?: boolean, cancel?: () => void }} [options]
 */
export function notify(text, { isFailure = false, cancel } = {}) {
  const close = cancel ? button("Stop", cancel) : button("×", () => notify(""), { ariaLabel: "Close", className: "sign" });
  fill(find("#notice"), text !== "" && element("div", { className: isFailure ? "failure" : "" }, element("p", {}, text), close));
  clearTimeout(hideTimer);
  if (!isFailure && !cancel) hideTimer = setTimeout(() => fill(find("#notice")), 1000 * NOTICE_SECONDS);
}

/** Takes a failure away as soon as the person does something else. */
export function dismissFailuresOnInput() {
  for (const type of ["pointerdown", "input", "drop"]) {
    const dismiss = (/** @type {Event} */ event) => event.composedPath().includes(find("#notice")) || document.querySelector(".failure")?.remove();
    addEventListener(type, dismiss, { capture: true });
  }
}

/** @param {unknown} why */
export function complain(why) {
  if (messageOf(why)) notify(messageOf(why), { isFailure: true });
}

/**
 * Asks before something that cannot be taken back lightly.
 * @param {string} question
 * @param {string} action the text of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function confirmed(question, action) {
  const dialog = find("#confirm", HTMLDialogElement);
  find("#confirm p").textContent = question;
  find("#confirm [value=yes]").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export function drawSeed() {
  return Math.floor(Math.random() * 1e6);
}
