//! Runs a file of `scenarios/` on real repositories. The README describes the format.

mod sandbox;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use planward_core::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use sandbox::Sandbox;

const START: &str = "2024-01-01T00:00:00Z";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    #[serde(default)]
    given: Vec<Step>,
    pub scenarios: BTreeMap<String, Vec<Step>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Step {
    #[serde(default)]
    sh: Vec<String>,
    command: Option<Value>,
    cli: Option<String>,
    #[serde(default)]
    dry_run: bool,
    #[serde(default)]
    show: Vec<String>,
    now: Option<Timestamp>,
    #[serde(rename = "in")]
    folder: Option<String>,
}

/// What a scenario came to.
pub struct Outcome {
    /// For the snapshot: answers and refs, without the ids that change whenever a record's format does.
    pub summary: Value,
    /// For comparing drivers: every object id, and every file of planward's.
    pub exact: String,
}

impl ScenarioFile {
    /// The `drivers` take turns at the commands.
    pub fn run(&self, name: &str, drivers: &[&str]) -> Result<Outcome> {
        let mut sandbox = Sandbox::new(START.parse()?)?;
        let (mut drivers, mut steps) = (drivers.iter().cycle(), Vec::new());
        for step in self.given.iter().chain(&self.scenarios[name]) {
            sandbox.now = step.now.unwrap_or(sandbox.now);
            let folder = step.folder.as_deref().unwrap_or("repo");
            let printed = sandbox.shell(folder, &step.sh.join("\n"))?;
            if !printed.is_empty() {
                steps.push(json!({ "printed": printed.lines().collect::<Vec<_>>() }));
            }
            if let Some(command) = &step.command {
                let driver = drivers.next().context("there is no driver")?;
                let answer =
                    step.answer(&sandbox, folder, driver).with_context(|| format!("{driver}: {command}"))?;
                steps.push(step.recorded(command, &answer));
            }
        }
        let refs = sandbox.shell(".", "summary")?;
        let summary = json!({ "steps": steps, "then": refs.lines().collect::<Vec<_>>() });
        Ok(Outcome { summary, exact: without_nonces(&sandbox.shell(".", "exact")?) })
    }
}

impl Step {
    fn answer(&self, sandbox: &Sandbox, folder: &str, driver: &str) -> Result<Value> {
        let options = json!({ "now": sandbox.now, "dryRun": self.dry_run });
        let request =
            json!({ "command": self.command, "options": options }).to_string().replace('\'', r"'\''");
        let script = match (driver, &self.cli) {
            ("command", Some(cli)) => {
                let dry_run = if self.dry_run { "--dry-run" } else { "" };
                format!("\"$PLANWARD_COMMAND\" --json --now {} {dry_run} {cli} || true", sandbox.now)
            }
            ("command", None) => bail!("a step with `command` needs `cli` too"),
            ("python", _) => format!("drive_python '{request}'"),
            (package, _) => format!("PLANWARD_PACKAGE={package} drive_javascript '{request}'"),
        };
        let printed = sandbox.shell(folder, &script)?;
        let documents =
            serde_json::Deserializer::from_str(&printed).into_iter().collect::<Result<Vec<Value>, _>>()?;
        match &documents[..] {
            [error] if error.get("error").is_some() => Ok(error.clone()),
            // The command prints its log as one entry a line.
            entries
                if driver == "command"
                    && self.command.as_ref().is_some_and(|command| command["type"] == "log") =>
            {
                Ok(json!({ "entries": entries }))
            }
            [report] => Ok(report.clone()),
            _ => bail!("expected a report or an error, but got {printed:?}"),
        }
    }

    fn recorded(&self, command: &Value, answer: &Value) -> Value {
        if let Some(error) = answer.get("error") {
            // The machine's own errors are in the words of each language and each git.
            let is_own =
                ["git", "io", "locked", "not_a_repository"].iter().all(|code| error["code"] != *code);
            return json!({ "command": command, "error": if is_own { error.clone() } else { json!({ "code": error["code"] }) } });
        }
        let answer = canonical(answer);
        let shown: Map<_, _> = self.show.iter().map(|key| (key.clone(), answer[key].clone())).collect();
        if shown.is_empty() {
            json!({ "command": command })
        } else {
            json!({ "command": command, "has": shown })
        }
    }
}

/// Languages differ in how they write a time, and in whether they write what is empty.
fn canonical(value: &Value) -> Value {
    let is_empty = |value: &Value| {
        [json!(null), json!(false), json!(0), json!(""), json!([]), json!({})].contains(value)
    };
    match value {
        Value::String(text) if text.contains('T') => {
            text.parse::<Timestamp>().map_or(value.clone(), |time| json!(time))
        }
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(members) => {
            let members = members.iter().map(|(key, value)| (key, canonical(value)));
            members.filter(|(key, value)| *key != "operation" && !is_empty(value)).collect()
        }
        _ => value.clone(),
    }
}

/// The audit log names each operation by its nonce.
fn without_nonces(text: &str) -> String {
    let mut parts = text.split(r#""operation":""#);
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.map(|part| part.split_once('"').map_or(part, |(_, rest)| rest))).collect()
}
