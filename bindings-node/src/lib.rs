//! Forwards the core's bridge to Node.js. `bindings-typescript` puts the typed interface over it.

use napi_derive::napi;

#[napi]
#[derive(Default)]
pub struct Bridge(planward_core::Bridge);

#[napi]
impl Bridge {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(catch_unwind)]
    pub fn call(&mut self, name: String, json: String) -> String {
        self.0.call(&name, &json)
    }

    #[napi]
    pub fn release(&mut self, object: f64) {
        self.0.free(object as u64);
    }
}
