// What wasm-bindgen makes of `src/lib.rs`.

declare const wasm_bindgen: {
  initSync(source: { module: WebAssembly.Module }): void;
  Engine: new () => { answer(request: string, files: Uint8Array): Uint8Array };
};
