//! The library's [`Playground`], as a page's worker calls it.
#![cfg(target_family = "wasm")]

use gomaze::Playground;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// In `page/worker.js`.
    #[wasm_bindgen(js_name = postProgress)]
    fn post_progress(payload: &[u8]);
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(Playground);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, request: &str, files: &[u8]) -> Result<Vec<u8>, String> {
        self.0.answer(request, files, &post_progress)
    }
}
