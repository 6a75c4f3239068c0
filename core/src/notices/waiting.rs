//! Why a plan with open tasks has none that an agent may start.

use super::text::{plain_text, shorten};
use crate::model::{Plan, Task, shell_quote};

const NAMED_TASKS: usize = 5;
const QUESTION_CHARS: usize = 600;

pub(crate) const ONLY_OPTIONAL: &str = "All the tasks are optional. --optional includes them.";

pub(crate) fn at_gate(plan: &Plan, gate: &Task) -> String {
    let way_on = match plan.is_in_git() {
        true => format!("planward task done {} --plan {}", shell_quote(&gate.id), shell_quote(&plan.name)),
        false => "complete or skip that task.".into(),
    };
    plain_text(&format!(
        "Task {} waits for a person: {}\nWhen that is settled: {way_on}",
        gate.id,
        shorten(gate.gate.as_deref().unwrap_or_default(), QUESTION_CHARS),
    ))
}

pub(crate) fn on_hold(tasks: &[&Task]) -> String {
    let named = tasks.iter().take(NAMED_TASKS);
    let named: Vec<_> =
        named.map(|task| format!("{} ({})", task.id, task.hold.as_deref().unwrap_or_default())).collect();
    let more = match tasks.len() - named.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    plain_text(&format!(
        "What is left is on hold, or waits for what is: {}{more}. Change that in the plan's file, or skip them.",
        named.join(", ")
    ))
}
