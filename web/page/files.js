// Opening files, by a dialog, the camera, a drop or a paste, and saving files.

import { element } from "views/dom.js";

const MAX_MEGABYTES = 32;
/** @type {Record<string, string>} */
const TYPES = { png: "image/png", svg: "image/svg+xml", html: "text/html" };

/**
 * @param {boolean} multiple
 * @param {(files: File[]) => unknown} take
 */
export function pickFiles(multiple, take) {
  const input = element("input", { type: "file", multiple, onchange: () => input.files?.length && take([...input.files]) });
  input.click();
}

/**
 * Opens a phone's camera. A computer offers its pictures instead.
 * @param {(files: File[]) => unknown} take
 */
export function takePhoto(take) {
  const input = element("input", { type: "file", accept: "image/*", onchange: () => input.files?.length && take([...input.files]) });
  input.setAttribute("capture", "environment");
  input.click();
}

/** @param {(files: File[]) => unknown} take */
export function acceptDropsAndPastes(take) {
  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    // Text that is copied from a document may come with a picture of itself.
    const isText = event.target instanceof HTMLInputElement && event.clipboardData?.types.includes("text/plain");
    if (!files.length || isText) return;
    event.preventDefault();
    take(files);
  });
  const highlight = (/** @type {boolean} */ isOn) => document.body.classList.toggle("dropping", isOn);
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  };
  document.ondragleave = () => highlight(false);
  document.ondrop = (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}

/** @param {File[]} files */
export function checkSize(files) {
  const whole = new Blob(files);
  if (whole.size > MAX_MEGABYTES * 1e6) {
    const names = files.map(({ name }) => name).join(", ");
    throw new Error(`${names}: ${Math.ceil(whole.size / 1e6)} MB is too large; the page takes up to ${MAX_MEGABYTES} MB.`);
  }
}

/**
 * The bytes of some files, joined together. Their size is checked before any is read.
 * @param {File[]} files
 */
export async function bytesOf(files) {
  checkSize(files);
  return new Uint8Array(await new Blob(files).arrayBuffer());
}

/**
 * @param {string} title
 * @param {string} ending
 * @param {string | Uint8Array<ArrayBuffer>} contents
 */
export function save(title, ending, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: TYPES[ending] ?? "application/octet-stream" }));
  const words = title.replace(/\.\w{2,4}$/, "").match(/[\p{L}\p{N}]+/gu) ?? ["maze"];
  element("a", { href, download: `${words.join("-").slice(0, 80)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
