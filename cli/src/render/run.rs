//! The report at the end of a run.

use planward_core::{Plan, Recovery, RunOutcome, RunReport, RunStep, RunUpdate};
use serde::Serialize;

use super::words;
use crate::terminal::style::{BAD, COMMAND, FAINT, GOOD, PLAIN, STRONG, WARNING, line};
use crate::terminal::table::{Table, cell};

/// The same for `--json`: the plan's record, with the report under `run`.
#[derive(Serialize)]
pub struct Document<'a> {
    #[serde(flatten)]
    pub plan: &'a Plan,
    pub run: &'a RunReport,
}

pub fn report(plan: &Plan, report: &RunReport) -> String {
    let (style, how) = match report.outcome {
        RunOutcome::Completed => (GOOD, "has finished"),
        RunOutcome::Stuck => (WARNING, "is stuck"),
        RunOutcome::Aborted => (WARNING, "was aborted"),
        RunOutcome::Interrupted => (WARNING, "was interrupted"),
        _ => (BAD, "has failed"),
    };
    let headline = line(style.bold(), format!("The run of plan {} {how}. {}", plan.name, report.reason));

    let mut facts = Table::indented();
    let mut fact = |label: &str, value: Option<String>| {
        if let Some(value) = value {
            facts.row([cell(FAINT, label), cell(PLAIN, value)]);
        }
    };
    fact("Tasks", (report.summary.total > 0).then(|| words::breakdown(report.summary)));
    fact("Time", Some(duration(report.ended_at.seconds_since(report.started_at))));
    fact("Waited", (report.waited_seconds > 0).then(|| duration(report.waited_seconds)));
    fact("Blocked", (!report.blocked.is_empty()).then(|| report.blocked.join(", ")));
    fact("Queued", (report.queued > 0).then(|| words::count(report.queued as usize, "message")));
    fact("Report", Some(format!("planward report {}", planward_core::shell_quote(&plan.name))));

    let mut saved = Table::indented();
    for work in &report.saved {
        saved.row([cell(PLAIN, &work.subject), cell(COMMAND, work.restore_command())]);
    }
    let questions = report.questions.iter().filter(|question| !report.reason.contains(&question.text));
    let questions =
        questions.map(|question| line(WARNING, format!("  {}: {}", question.subject, question.text)));
    let findings = report.findings.iter().map(|finding| line(PLAIN, format!("  {}", finding.text)));
    let sections = [
        ("Questions:", questions.collect()),
        ("Worth a look:", findings.collect()),
        ("Recovery:", recovery(&report.recovery)),
        ("Saved work:", saved.render()),
    ];
    let sections = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections: String =
        sections.map(|(heading, body)| format!("\n{}{body}", line(STRONG, heading))).collect();
    format!("\n{headline}{}{sections}{}", facts.render(), super::next(&report.choices))
}

fn recovery(entries: &[Recovery]) -> String {
    if entries.is_empty() {
        return line(PLAIN, "  None was needed.");
    }
    let mut table = Table::indented();
    for Recovery { subject, failures, repairs, recovered, error, .. } in entries {
        let result = if *recovered { cell(GOOD, "recovered") } else { cell(BAD, "not recovered") };
        let repairs = if *repairs > 0 {
            format!(", {}", words::count(*repairs as usize, "repair"))
        } else {
            String::new()
        };
        let counts = words::count(*failures as usize, "failure") + &repairs;
        table.row([cell(PLAIN, subject), result, cell(PLAIN, counts), cell(FAINT, error)]);
    }
    table.render()
}

pub fn dry_run(update: &RunUpdate) -> String {
    let what = match &update.run.step {
        _ if !update.run.outcome.is_empty() => update.run.outcome.join(" "),
        RunStep::Agent { label, command, .. } => {
            format!("First: {label}, by `{}`.", command.as_deref().unwrap_or_default())
        }
        RunStep::Check { label, command, .. } => format!("First: {label}, by `{command}`."),
        RunStep::Ask { question, .. } => format!("It would ask. {question}"),
        RunStep::Finished { report } => format!("It would end at once. {}", report.reason),
        _ => String::new(),
    };
    line(PLAIN, format!("Dry run: nothing was changed. {what}"))
}

fn duration(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    }
}
