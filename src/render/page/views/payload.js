// Opens what `render/page/payload.rs` packs, and what `document.rs` embeds in the page.

const ARRAYS = { u8: Uint8Array, u32: Uint32Array, f64: Float64Array };

/**
 * @param {Uint8Array<ArrayBuffer>} payload must start at offset 0 of its buffer
 * @returns {any}
 */
export function unpack(payload) {
  const end = payload.length - 4;
  const length = new DataView(payload.buffer).getUint32(end, true);
  return JSON.parse(new TextDecoder().decode(payload.subarray(end - length, end)), (_, value) => {
    if (!value?.$array) return value;
    /** @type {[keyof typeof ARRAYS, number, number]} */
    const [type, offset, count] = value.$array;
    return new ARRAYS[type](payload.buffer, offset, count);
  });
}

/**
 * Fails if the text is damaged, or holds more than `maxBytes` bytes.
 * @param {string} base64 of zlib data
 * @param {number} [maxBytes]
 */
export async function inflate(base64, maxBytes = Infinity) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > maxBytes) throw new RangeError("it holds too much");
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {string} name */
export function embedded(name) {
  return inflate(document.getElementById(`data-${name}`)?.textContent ?? "");
}
