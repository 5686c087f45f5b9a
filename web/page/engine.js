// The Rust library, in a worker of its own.

import { embedded, unpack } from "views/payload.js";

/** @typedef {{ resolve(answer: any): void, reject(why: Error): void, onProgress?(news: any): void }} PendingRequest */

/** The engine was stopped, or it crashed. In both cases its state is lost. */
export class Stopped extends Error {}

/** Compiles the WebAssembly, and returns a function that starts an engine. */
export async function loadEngine() {
  const [script, wasm] = await Promise.all([embedded("worker"), embedded("wasm").then(WebAssembly.compile)]);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return () => new Engine(address, wasm);
}

export class Engine {
  /** @type {PendingRequest[]} */
  #waiting = [];
  /** @type {Worker | null} */
  #worker = null;
  #address;
  #wasm;

  /**
   * @param {string} address of the worker's script
   * @param {WebAssembly.Module} wasm
   */
  constructor(address, wasm) {
    this.#address = address;
    this.#wasm = wasm;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * Requests are answered in order. If the engine refuses one, the promise rejects with a message for the user.
   * @param {object} request
   * @param {{ files?: Uint8Array, onProgress?(news: any): void }} [extras]
   * @returns {Promise<any>}
   */
  ask(request, { files = new Uint8Array(), onProgress } = {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ request: JSON.stringify(request), files });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onProgress }));
  }

  /** @param {string} [why] what to tell the person, if anything */
  stop(why = "") {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#worker = null;
    for (const pending of this.#waiting.splice(0)) pending.reject(new Stopped(why));
  }

  #start() {
    const worker = new Worker(this.#address);
    worker.postMessage({ wasm: this.#wasm });
    worker.onerror = ({ message }) => this.stop(`The engine could not start (${message}).`);
    worker.onmessage = ({ data }) => {
      if (data.progress) this.#waiting[0].onProgress?.(unpack(data.progress));
      else if (data.payload) this.#waiting.shift()?.resolve(unpack(data.payload));
      else if (data.refusal) this.#waiting.shift()?.reject(new Error(data.refusal));
      else this.stop(`The engine broke down, perhaps for lack of memory (${data.crash}).`);
    };
    return worker;
  }
}
