//! A plan's report as a document. In each form, what agents and users wrote stays text.

mod html;
mod markdown;
mod text;
mod timeline;

pub(crate) use html::html;
pub(crate) use markdown::markdown;
pub(crate) use text::text;

use super::text::count;
use crate::model::{Dollars, KeptAttempt, RunProgress, Summary, TaskStatus, TaskWork, WorkTotals};

const NEEDS_PERSON: &str = "Needs a person";
const DESERVES_LOOK: &str = "Deserves a look";

/// `45 s`, `3 min 20 s` or `2 h 5 min`.
pub(crate) fn duration(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    }
}

/// `1,234,567`.
fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

fn tokens(input: Option<u64>, output: Option<u64>) -> Option<String> {
    Some(format!("{} in, {} out", thousands(input?), thousands(output?)))
}

fn dollars(cost: Option<Dollars>) -> String {
    cost.map(|cost| cost.to_string()).unwrap_or_default()
}

/// A sum that leaves attempts out says so.
fn total_cost(totals: &WorkTotals) -> String {
    match (totals.cost_usd, totals.attempts_without_cost) {
        (None, _) => "not reported".into(),
        (Some(cost), 0) => cost.to_string(),
        (Some(cost), others) => format!("{cost}, and {} with none reported", count(others, "attempt")),
    }
}

/// The totals at the top of a report, each with its label.
fn facts(summary: Summary, totals: &WorkTotals) -> Vec<(&'static str, String)> {
    let others = [(summary.failed, "failed"), (summary.skipped, "skipped")];
    let others =
        others.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!(", {number} {what}"));
    let tasks = format!("{}/{} completed{}", summary.completed, summary.total, others.collect::<String>());
    let mut facts = vec![("Tasks", tasks)];
    if totals.attempt_count > 0 {
        facts.push(("Attempts", totals.attempt_count.to_string()));
        facts.push(("Time", duration(totals.seconds)));
        facts.push(("Cost", total_cost(totals)));
        facts.extend(tokens(totals.input_tokens, totals.output_tokens).map(|tokens| ("Tokens", tokens)));
    }
    facts
}

/// A task goes by its id alone.
fn name(work: &TaskWork) -> &str {
    work.task.as_deref().unwrap_or(&work.subject)
}

fn status(work: &TaskWork) -> String {
    work.status.as_ref().map(TaskStatus::to_string).unwrap_or_default().replace('_', " ")
}

/// Attempts, time, cost and files. Work that was never tried has none.
fn figures(work: &TaskWork) -> [String; 4] {
    let WorkTotals { attempt_count, seconds, cost_usd, .. } = work.totals;
    match attempt_count {
        0 => Default::default(),
        _ => [attempt_count.to_string(), duration(seconds), dollars(cost_usd), work.files.len().to_string()],
    }
}

fn outcome(attempt: &KeptAttempt) -> String {
    attempt.outcome.map_or("under way".into(), |outcome| outcome.to_string())
}

/// `failed, 3 min 20 s, $0.42, 12,000 in, 800 out`.
pub(crate) fn attempt_headline(attempt: &KeptAttempt) -> String {
    let tokens =
        tokens(attempt.input_tokens, attempt.output_tokens).map(|tokens| format!("tokens: {tokens}"));
    let used = attempt.cost_usd.map(|cost| cost.to_string()).into_iter().chain(tokens);
    [outcome(attempt), duration(attempt.seconds)].into_iter().chain(used).collect::<Vec<_>>().join(", ")
}

/// The task, the time, the cost and the current call, on one line.
impl std::fmt::Display for RunProgress {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let used = self.usage.map(|usage| match usage.cost_usd {
            Some(cost) => format!("{cost} so far"),
            None => format!("{} tokens so far", thousands(usage.tokens())),
        });
        formatter.write_str(&self.activity)?;
        let parts = [self.seconds.map(duration), used, self.call.clone()];
        parts.iter().flatten().try_for_each(|part| write!(formatter, " | {part}"))
    }
}
