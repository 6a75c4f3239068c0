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

    /// Returns `{"Ok": decision}` or `{"Err": error}`.
    #[napi(catch_unwind)]
    pub fn apply_json(&mut self, plan: i64, policy: i64, event: String, now: i64) -> napi::Result<String> {
        let answer = self.0.apply(plan as u64, policy as u64, &event, now);
        serde_json::to_string(&answer).map_err(|error| napi::Error::from_reason(error.to_string()))
    }

    #[napi]
    pub fn release(&mut self, object: f64) {
        self.0.free(object as u64);
    }
}
