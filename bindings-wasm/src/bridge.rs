//! Forwards the core's bridge to JavaScript. `bindings-typescript` puts the typed interface over it.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// Plain objects and `null`, as `JSON.parse` would make them.
const AS_JSON: Serializer = Serializer::json_compatible();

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

    /// Takes an event and returns `{Ok: decision}` or `{Err: error}`, as values.
    pub fn apply(&mut self, plan: f64, policy: f64, event: JsValue, now: f64) -> Result<JsValue, JsValue> {
        let event = crate::event::to_json(event)?;
        Ok(self.0.apply(plan as u64, policy as u64, &event, now as i64).serialize(&AS_JSON)?)
    }

    pub fn release(&mut self, object: f64) {
        self.0.free(object as u64);
    }
}
