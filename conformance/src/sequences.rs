//! Seeded random lives of a plan. Events are drawn from their schema, so a new one takes part at once.

use anyhow::{Result, bail};
use fastrand::Rng;
use planward_core::Timestamp;
use serde_json::{Map, Value, json};

use crate::interface::{Field, Interface, Shape, Type};
use crate::transcript::Recorder;

const START_MILLIS: i64 = 1_767_225_600_000;
const DAY_MILLIS: i64 = 86_400_000;
const TASKS: &[&str] = &["1.1", "1.2", "2.1"];
const PHASES: &[&str] = &["1", "2"];
const TEXTS: &[&str] = &[
    "login",
    "type errors",
    "2026-01-01T00:00:00Z",
    "__proto__",
    "naïve \"café\" \\ 😀\n\u{1b}[31mred\u{0}",
    "token=ghp_0123456789abcdefghijklmnopqrstuvwxyz",
    "",
];

/// One sequence's transcript, which ends with the plan's record.
pub fn record(interface: &Interface, seed: u64) -> Result<Vec<Map<String, Value>>> {
    let mut dice = Dice { interface, rng: Rng::with_seed(seed), now_millis: START_MILLIS };
    let mut recorder = Recorder::new(interface);
    let mut call = |name, arguments| recorder.call(name, serde_json::from_value(arguments)?);

    let limits = [dice.rng.u32(1..4), dice.rng.u32(0..3), dice.rng.u32(2..6)];
    let failures =
        json!({ "taskAttempts": limits[0], "repairAttempts": limits[1], "breakerFailures": limits[2] });
    let tasks: Value =
        TASKS[..dice.rng.usize(1..=TASKS.len())].iter().map(|id| json!({ "id": id })).collect();
    let plan = json!({ "name": "login", "tasks": tasks, "branch": dice.rng.bool().then_some("plan/login") });
    let mut steps = vec![
        call("Policy.new", json!({ "settings": { "failures": failures } }))?,
        call("Plan.new", json!({ "plan": plan, "now": dice.time(0)? }))?,
    ];
    for _ in 0..dice.rng.u32(4..=16) {
        dice.let_time_pass();
        steps.push(call("Plan.apply", json!({ "event": dice.event()?, "now": dice.time(0)? }))?);
        if dice.one_in(12) {
            let saved = call("Plan.toJson", json!({}))?;
            let loaded = call("Plan.fromJson", json!({ "text": saved["ok"] }))?;
            steps.extend([saved, loaded]);
        }
    }
    steps.push(call("Plan.toJson", json!({}))?);
    Ok(steps)
}

struct Dice<'a> {
    interface: &'a Interface,
    rng: Rng,
    now_millis: i64,
}

impl Dice<'_> {
    fn let_time_pass(&mut self) {
        let longest = if self.one_in(5) { 100 * DAY_MILLIS } else { DAY_MILLIS };
        self.now_millis += self.rng.i64(0..longest);
    }

    /// Failures and idleness come more often, so that limits are reached.
    fn event(&mut self) -> Result<Value> {
        Ok(match self.rng.u32(0..10) {
            0..3 => json!({ "type": "taskFailed", "task": self.text("task"), "error": self.text("error") }),
            3 => json!({ "type": "checkIdle" }),
            _ => self.value("event", &Type::Named("Event".into()))?,
        })
    }

    fn value(&mut self, key: &str, of: &Type) -> Result<Value> {
        Ok(match of {
            Type::Boolean => self.rng.bool().into(),
            Type::Integer | Type::Number => self.rng.u32(0..7).into(),
            Type::Text => self.text(key).into(),
            Type::Time => {
                let offset = self.rng.i64(-20 * DAY_MILLIS..100 * DAY_MILLIS);
                self.time(offset)?
            }
            Type::Nullable(inner) => self.value(key, inner)?,
            Type::List(inner) => {
                (0..self.rng.u32(0..3)).map(|_| self.value(key, inner)).collect::<Result<_>>()?
            }
            Type::Named(name) => match &self.interface.inputs[name].shape {
                Shape::Alias(inner) => self.value(key, inner)?,
                Shape::Literals(values) => self.pick(values).as_str().into(),
                Shape::Record(fields) => self.object(fields)?.into(),
                Shape::Union { tag, variants } => {
                    let variant = self.pick(variants);
                    let mut object = self.object(&variant.fields)?;
                    object.insert(tag.clone(), variant.tag.as_str().into());
                    object.into()
                }
            },
            _ => bail!("teach sequences.rs to make a value for an event's `{key}`"),
        })
    }

    fn object(&mut self, fields: &[Field]) -> Result<Map<String, Value>> {
        let mut object = Map::new();
        for field in fields {
            // Most attempt numbers are refused, which would end too many events early.
            if field.is_required || self.one_in(if field.key == "attempt" { 20 } else { 3 }) {
                object.insert(field.key.clone(), self.value(&field.key, &field.of)?);
            }
        }
        Ok(object)
    }

    fn text(&mut self, key: &str) -> &'static str {
        let texts = match key {
            "task" | "tasks" => TASKS,
            "phase" | "phases" => PHASES,
            _ => TEXTS,
        };
        self.pick::<&str>(texts)
    }

    fn time(&self, offset_millis: i64) -> Result<Value> {
        Ok(json!(Timestamp::from_unix_millis(self.now_millis + offset_millis)?))
    }

    fn pick<'v, T>(&mut self, values: &'v [T]) -> &'v T {
        &values[self.rng.usize(..values.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }
}
