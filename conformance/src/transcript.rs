//! Calls with their answers: the one format that every binding's runner reads.

use std::collections::BTreeMap;

use anyhow::Result;
use planward_core::Bridge;
use serde_json::{Map, Value, json};

use crate::interface::{Interface, Type};

/// Makes calls on the core. A parameter that is an object gets the latest one of its class.
pub struct Recorder<'a> {
    interface: &'a Interface,
    bridge: Bridge,
    latest: BTreeMap<&'a str, Value>,
}

impl<'a> Recorder<'a> {
    pub fn new(interface: &'a Interface) -> Self {
        Self { interface, bridge: Bridge::default(), latest: BTreeMap::new() }
    }

    /// Returns the step: `call` and `args`, with `error`, or with `ok` unless the answer is an object.
    pub fn call(&mut self, name: &str, arguments: Map<String, Value>) -> Result<Map<String, Value>> {
        let function = self.interface.function(name)?;
        let mut complete = arguments.clone();
        for parameter in &function.parameters {
            if let Type::Class(class) = &parameter.of {
                complete.insert(parameter.key.clone(), json!({ "object": self.latest.get(class.as_str()) }));
            }
        }
        let answer = self.bridge.call(name, &Value::from(complete).to_string());
        let mut step: Map<String, Value> = serde_json::from_str(&answer)?;
        if let Type::Class(class) = &function.returns {
            self.latest.extend(step.remove("ok").map(|number| (class.as_str(), number)));
        }
        step.extend([("call".into(), name.into()), ("args".into(), arguments.into())]);
        Ok(step)
    }
}
