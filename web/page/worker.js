// Runs the engine off the page's thread. The build puts wasm-bindgen's own script before this one.

/* global wasm_bindgen */
/* exported postProgress */

/** @type {{ answer(request: string, files: Uint8Array): Uint8Array }} */
let engine;

/** @param {Uint8Array} payload a view of the engine's own memory */
function postProgress(payload) {
  postMessage({ progress: payload.slice() });
}

/** @param {MessageEvent<{ wasm: WebAssembly.Module } | { request: string, files: Uint8Array }>} event */
onmessage = ({ data }) => {
  if ("wasm" in data) {
    wasm_bindgen.initSync({ module: data.wasm });
    engine = new wasm_bindgen.Engine();
    return;
  }
  try {
    const payload = engine.answer(data.request, data.files);
    postMessage({ payload }, [payload.buffer]);
  } catch (why) {
    // The engine throws a string when it refuses a request. Anything else is a crash, and the engine cannot continue.
    postMessage(typeof why === "string" ? { refusal: why } : { crash: String(why) });
  }
};
