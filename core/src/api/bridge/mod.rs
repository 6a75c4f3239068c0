//! The whole interface as one call from text to text, which is all that a binding forwards.

mod arguments;
mod declare;
mod functions;
mod objects;
mod operations;

use schemars::{Schema, SchemaGenerator};

use crate::formats::json;
use crate::model::{Decision, Error, ErrorCode, Event, Plan, Policy, Result, Timestamp};
use arguments::{Arguments, Parameter, wrong_argument};
use objects::{Kept, Objects};

/// Calls a function of one list by its name. `None` if the list has no such function.
type FunctionList = fn(&mut Objects, &str, &Arguments<'_>) -> Option<Result<String>>;

/// Calls the core's functions by name, with JSON in and out.
///
/// Plans, policies and other objects stay here, and are known by their numbers.
///
/// ```
/// let mut bridge = planward_core::Bridge::default();
/// let plan = r#"{"plan": {"name": "login"}, "now": "2026-03-01"}"#;
/// assert_eq!(bridge.call("Plan.new", plan), r#"{"ok":1}"#);
/// assert_eq!(bridge.call("Plan.state", r#"{"self": {"object": 1}}"#), r#"{"ok":"created"}"#);
/// bridge.free(1);
/// assert!(bridge.call("Plan.state", r#"{"self": {"object": 1}}"#).starts_with(r#"{"error":{"code":"usage""#));
/// ```
#[derive(Default)]
pub struct Bridge(Objects);

impl Bridge {
    /// `arguments` is an object with a key for each parameter. Returns `{"ok": …}` or `{"error": …}`.
    pub fn call(&mut self, function: &str, arguments: &str) -> String {
        self.answer(&[functions::call, operations::call], function, arguments)
    }

    /// Like [`call`](Self::call) without `Operation`, for a host that cannot run git. A program that calls
    /// only this links none of the repository commands.
    pub fn call_level_one(&mut self, function: &str, arguments: &str) -> String {
        self.answer(&[functions::call], function, arguments)
    }

    /// A faster `Plan.apply`, which hosts call most. It takes the numbers of two objects, the event as JSON,
    /// and milliseconds since 1970.
    pub fn apply(&mut self, plan: u64, policy: u64, event: &str, now_millis: i64) -> Result<Decision> {
        let mut plan = Kept::<Plan>::find("self", plan, &self.0)?;
        let policy = Kept::<Policy>::find("policy", policy, &self.0)?;
        let event = Event::read("event", &arguments::without_lone_surrogates(event), &self.0)?;
        let now = Timestamp::from_unix_millis(now_millis);
        plan.apply(&policy, &event, now.map_err(|error| wrong_argument(error.code, "now", &error.message))?)
    }

    fn answer(&mut self, lists: &[FunctionList], function: &str, arguments: &str) -> String {
        let arguments = arguments::without_lone_surrogates(arguments);
        let answer = Arguments::parse(&arguments).and_then(|arguments| {
            lists.iter().find_map(|list| list(&mut self.0, function, &arguments)).unwrap_or_else(|| {
                let hint = "conformance/schemas/functions.json lists them. Browsers have no `Operation`.";
                Err(Error::new(ErrorCode::Usage, format!("there is no function {function:?}"), hint))
            })
        });
        match answer {
            Ok(answer) => ["{\"ok\":", &answer, "}"].concat(),
            Err(error) => ["{\"error\":", &json::compact(&error), "}"].concat(),
        }
    }

    /// Drops an object. Its number is never used again, so freeing it twice is harmless.
    pub fn free(&mut self, object: u64) {
        self.0.remove(object);
    }

    /// Every function, from which bindings are generated. The generators gather the types.
    pub fn signatures(inputs: &mut SchemaGenerator, outputs: &mut SchemaGenerator) -> Vec<Signature> {
        [functions::signatures(inputs, outputs), operations::signatures(inputs, outputs)].concat()
    }
}

/// One function of the [`Bridge`]. The schema of an object that stays there is `{"class": NAME}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature {
    /// `function`, or `Class.function`. `Class.new` is the constructor.
    pub name: &'static str,
    /// What it does, for the binding's documentation. It may have several lines.
    pub description: &'static str,
    /// Whether a binding offers it as a property.
    pub is_property: bool,
    /// Each key with its schema. A method's first is `self`. One that may be null may be left out.
    pub parameters: Vec<(String, Schema)>,
    /// The schema of what it answers under `ok`.
    pub returns: Schema,
}
