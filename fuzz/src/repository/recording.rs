//! Every call and outcome of the commands in `conformance/scenarios`.

use planward_conformance::read_folder;
use planward_core::{Call, Context, Outcome};
use serde_json::{Value, from_value};

use super::sandbox::Sandbox;
use crate::host;

/// One command.
pub struct Recording {
    pub command: Value,
    pub context: Context,
    pub home: String,
    pub exchanges: Vec<(Call, Outcome)>,
}

pub fn of_scenarios(wanted: impl Fn(&str) -> bool) -> Vec<Recording> {
    let mut recordings = Vec::new();
    for (_, file) in read_folder::<Value>("scenarios").unwrap().iter().filter(|(name, _)| wanted(name)) {
        for scenario in file["scenarios"].as_object().unwrap().values() {
            let steps: Vec<_> = [&file["given"], scenario].into_iter().flat_map(items).collect();
            recordings.extend([false, true].into_iter().flat_map(|kills| of_steps(&steps, kills)));
        }
    }
    recordings
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// With `kills`, the last command is first killed once it has a journal, so that its second run reads one.
fn of_steps(steps: &[&Value], kills: bool) -> Vec<Recording> {
    let (sandbox, mut now, mut recordings) = (Sandbox::new(), "2024-01-01".parse().unwrap(), Vec::new());
    sandbox.shell(".", "set_up", now);
    let last = steps.iter().rposition(|step| step.get("command").is_some()).unwrap();
    for (index, step) in steps[..=last].iter().enumerate() {
        now = from_value(step["now"].clone()).unwrap_or(now);
        let folder = step["in"].as_str().unwrap_or("repo");
        let script: Vec<_> = items(&step["sh"]).iter().filter_map(Value::as_str).collect();
        sandbox.shell(folder, &script.join("\n"), now);

        let Some(command) = step.get("command") else { continue };
        let mut context = host::context(&format!("{}/{folder}", sandbox.home), now);
        context.dry_run = step["dryRun"] == true;
        let is_killed = kills && index == last;
        if is_killed {
            host::drive(command, &context, |call| {
                Some(sandbox.perform(call)).filter(|_| !opens_journal(call))
            });
        }
        let mut exchanges = Vec::new();
        host::drive(command, &context, |call| {
            let outcome = sandbox.perform(call);
            exchanges.push((call.clone(), outcome.clone()));
            Some(outcome)
        });
        if is_killed || !kills {
            recordings.push(Recording {
                command: command.clone(),
                context,
                home: sandbox.home.clone(),
                exchanges,
            });
        }
    }
    recordings
}

fn opens_journal(call: &Call) -> bool {
    matches!(call, Call::WriteFile { path, .. } if path.0.ends_with(b"/journal.json"))
}
