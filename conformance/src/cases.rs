//! Turns a file of `cases/` into its transcript. The README describes both.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::interface::{Function, Interface, Type};
use crate::transcript::Recorder;

const START: &str = "2026-01-01T00:00:00Z";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    #[serde(default)]
    given: Vec<Step>,
    cases: BTreeMap<String, Vec<Step>>,
}

#[derive(Deserialize)]
struct Step {
    times: Option<u32>,
    show: Option<Vec<String>>,
    /// The function with its first argument, and the other arguments.
    #[serde(flatten)]
    call: Map<String, Value>,
}

pub fn transcript(interface: &Interface, file: &CaseFile) -> Result<Value> {
    let (mut given, mut cases) = (Vec::new(), Map::new());
    for (name, steps) in &file.cases {
        let recorder = Recorder::new(interface);
        let mut case = Case { interface, recorder, now: START.into(), last_answer: Value::Null };
        given = case.set_up(&file.given)?;
        let steps = steps.iter().map(|step| case.run(step)).collect::<Result<Value>>();
        cases.insert(name.clone(), steps.with_context(|| format!("in the case {name:?}"))?);
    }
    Ok(json!({ "given": given, "cases": cases }))
}

struct Case<'a> {
    interface: &'a Interface,
    recorder: Recorder<'a>,
    now: Value,
    last_answer: Value,
}

impl Case<'_> {
    fn set_up(&mut self, steps: &[Step]) -> Result<Vec<Map<String, Value>>> {
        let default_policy = serde_json::from_value(json!({ "Policy.new": {} }))?;
        let quietly = |step| {
            let mut step = self.run(step)?;
            ensure!(!step.contains_key("error"), "a step of `given` failed: {}", Value::from(step));
            step.remove("ok");
            Ok(step)
        };
        [&default_policy].into_iter().chain(steps).map(quietly).collect()
    }

    fn run(&mut self, step: &Step) -> Result<Map<String, Value>> {
        let function = step.call.keys().find_map(|key| self.interface.function(key).ok());
        let function = function.with_context(|| format!("{} names no function", json!(step.call)))?;
        let arguments = self.arguments(function, step.call.clone());
        for _ in 1..step.times.unwrap_or(1) {
            let earlier = self.recorder.call(function.name, arguments.clone())?;
            ensure!(!earlier.contains_key("error"), "only the last of `times` may fail: {}", json!(earlier));
        }
        let mut recorded = self.recorder.call(function.name, arguments)?;
        recorded.extend(step.times.map(|times| ("times".into(), times.into())));
        let Some(answer) = recorded.remove("ok") else { return Ok(recorded) };
        recorded.extend(match step.show.as_deref() {
            None => Some(("ok".into(), answer.clone())),
            Some([]) => None,
            Some(keys) => Some(("has".into(), keys.iter().map(|key| (key, answer[key].clone())).collect())),
        });
        self.last_answer = answer;
        Ok(recorded)
    }

    fn arguments(&mut self, function: &Function, mut given: Map<String, Value>) -> Map<String, Value> {
        let first = given.remove(function.name).filter(|first| !first.is_null());
        let data = || function.parameters.iter().filter(|field| !matches!(field.of, Type::Class(_)));
        given.extend(data().find(|field| field.key != "now").map(|field| field.key.clone()).zip(first));
        for field in data() {
            match (given.get_mut(&field.key), &field.of) {
                (Some(now), _) if field.key == "now" => self.now = now.clone(),
                (None, _) if field.key == "now" => drop(given.insert("now".into(), self.now.clone())),
                (Some(value), _) if value == "$last" => *value = self.last_answer.clone(),
                (Some(value), Type::Text | Type::Bytes) => *value = from_lines(value, &field.of),
                _ => {}
            }
        }
        given
    }
}

/// Text or bytes may be written as a list of lines.
fn from_lines(value: &Value, of: &Type) -> Value {
    let Ok(lines) = Vec::<String>::deserialize(value) else { return value.clone() };
    let text: String = lines.into_iter().map(|line| line + "\n").collect();
    if *of == Type::Bytes { json!(planward_core::Bytes::from(text)) } else { text.into() }
}
