//! Forwards the core's bridge to JavaScript. `bindings-typescript` puts the typed interface over it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Bridge(planward_core::Bridge);

#[wasm_bindgen]
impl Bridge {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn call(&mut self, name: &str, json: &str) -> String {
        crate::CALL(&mut self.0, name, json)
    }

    pub fn release(&mut self, object: f64) {
        self.0.free(object as u64);
    }
}
