// A link holds a maze and its searches in the URL's fragment: #maze= and then JSON, deflated, in base64url.
// Links that have been handed out must keep working, so add to the JSON and change none of it.

import { inflate } from "views/payload.js";

/** @import { Work } from "./types.d.ts" */

const PREFIX = "#maze=";
/** Some browsers and most mail programs cut a longer link short. */
const MAX_LINK_LENGTH = 60_000;
const MAX_BYTES = 10_000_000;

/** @param {Work} work */
export async function linkTo(work) {
  const stream = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((packed.length * 4) / 3 > MAX_LINK_LENGTH) throw new Error("This maze is too large for a link. Save it as TOML, and send the file.");
  const text = btoa(String.fromCharCode(...packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + PREFIX + text;
}

export function hasLink() {
  return location.hash.startsWith(PREFIX);
}

/**
 * Reads the link, and removes it from the address. Otherwise a reload would replace later work with the link's maze.
 * @returns {Promise<Work>}
 */
export async function takeLink() {
  // A link at the end of a sentence, or in brackets, often takes the punctuation along.
  const text = location.hash.slice(PREFIX.length).split(/[^\w-]/)[0].replaceAll("-", "+").replaceAll("_", "/");
  history.replaceState(null, "", location.href.split("#")[0]);
  try {
    /** @type {Work} */
    const { toml, searches } = JSON.parse(new TextDecoder().decode(await inflate(text, MAX_BYTES)));
    const parts = [toml, ...searches.flatMap(({ algorithm, heuristic, keys }) => [algorithm, heuristic, keys])];
    if (parts.some((part) => typeof part !== "string")) throw new TypeError("a part is not text");
    return { toml, searches };
  } catch (cause) {
    throw new Error("That link is damaged, or was cut short. Ask for it again.", { cause });
  }
}
