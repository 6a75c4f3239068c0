//! Level 1 through the bridge: its JSON reader, policies, records, saved runs and typed replies.
//!
//! The input is a list of calls, each ending in NUL: a function's name, a space, and its arguments.
//! An object is never written: it is the latest one made of its class.

use std::collections::BTreeMap;

use planward_conformance::interface::{Function, Interface, Type};
use planward_conformance::{cases, read_folder};
use planward_core::Bridge;
use serde_json::{Value, json};

use crate::{Target, files_in, host};

pub fn target() -> Target {
    let interface = Interface::of_core().unwrap();
    let mut seeds: Vec<Vec<u8>> = Vec::new();
    for (_, file) in read_folder("cases").unwrap() {
        let transcript = cases::transcript(&interface, &file).unwrap();
        for case in transcript["cases"].as_object().unwrap().values() {
            let steps = [&transcript["given"], case].into_iter().flat_map(|steps| steps.as_array().unwrap());
            seeds.push(steps.map(written).collect::<String>().into());
        }
    }
    let policies = files_in("fuzz/seeds/policy");
    seeds.extend(policies.iter().map(|policy| [b"Policy.fromToml ".as_slice(), policy].concat()));
    Target { seeds, check: Box::new(move |input| check(&interface, input)) }
}

/// A loader's text is written as it is, so that the fuzzer need not escape it.
fn is_loader(function: &str) -> bool {
    function.contains(".from")
}

fn written(step: &Value) -> String {
    let function = step["call"].as_str().unwrap();
    let text = step["args"]["text"].as_str().filter(|_| is_loader(function));
    let arguments = text.map_or_else(|| step["args"].to_string(), String::from);
    format!("{function} {arguments}\0")
        .repeat(step["times"].as_u64().map_or(1, |times| times.min(6) as usize))
}

fn check(interface: &Interface, input: &[u8]) {
    let mut caller = Caller::default();
    for call in String::from_utf8_lossy(input).split('\0') {
        let (name, arguments) = call.split_once(' ').unwrap_or_default();
        // Its replies are the matter of the target `repository`.
        let is_known = |function: &&Function| function.name == name && function.class() != Some("Operation");
        if let Some(function) = interface.functions.iter().find(is_known) {
            caller.check_call(function, arguments);
        }
    }
    caller.latest.clone().iter().for_each(|(class, object)| caller.check_round_trip(class, object));
}

#[derive(Default)]
struct Caller {
    bridge: Bridge,
    /// By class.
    latest: BTreeMap<String, Value>,
}

impl Caller {
    fn check_call(&mut self, function: &Function, written: &str) {
        let mut arguments =
            if is_loader(function.name) { json!({"text": written}).to_string() } else { written.to_owned() };
        let mut used = Vec::new();
        for parameter in &function.parameters {
            let Type::Class(class) = &parameter.of else { continue };
            let Some(object) = self.latest.get(class) else { return };
            let comma = if arguments == "{}" { "" } else { "," };
            arguments = arguments.replacen('{', &format!(r#"{{"{}":{object}{comma}"#, parameter.key), 1);
            used.push((class.clone(), object.clone()));
        }
        let saved =
            |caller: &mut Self| Vec::from_iter(used.iter().map(|(class, one)| caller.save(class, one)));
        let before = saved(self);
        match (self.call(function.name, &arguments), &function.returns) {
            (None, _) => assert_eq!(saved(self), before, "a refused {} changed something", function.name),
            (Some(number), Type::Class(class)) => {
                self.latest.insert(class.clone(), json!({"object": number.parse::<u64>().unwrap()}));
            }
            _ => {}
        }
    }

    /// What is saved can be loaded, and is then the same.
    fn check_round_trip(&mut self, class: &str, object: &Value) {
        let Some(saved) = self.save(class, object) else { return };
        let number = self.call(&format!("{class}.fromJson"), &format!(r#"{{"text":{saved}}}"#));
        let number: u64 = number.unwrap_or_else(|| panic!("{saved} does not load")).parse().unwrap();
        let loaded = json!({"object": number});
        assert_eq!(self.save(class, &loaded).as_ref(), Some(&saved));
        // A record is saved as it was loaded, so its text proves little.
        if class == "Plan" {
            let mut data = |plan| self.call("Plan.data", &json!({"self": plan}).to_string());
            assert_eq!(data(&loaded), data(object), "{saved}");
        }
    }

    /// A recorder has no saved form.
    fn save(&mut self, class: &str, object: &Value) -> Option<String> {
        let arguments = json!({"self": object}).to_string();
        (class != "Recorder").then(|| self.call(&format!("{class}.toJson"), &arguments).unwrap())
    }

    /// The answer as JSON, unless it is an error.
    fn call(&mut self, function: &str, arguments: &str) -> Option<String> {
        let answer = self.bridge.call(function, arguments);
        let parsed: Value = serde_json::from_str(&answer).unwrap_or_else(|error| panic!("{error}: {answer}"));
        if let Some(error) = parsed.get("error") {
            host::check_error(&serde_json::from_value(error.clone()).unwrap());
            return None;
        }
        Some(parsed.get("ok").unwrap().to_string())
    }
}
