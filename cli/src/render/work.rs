//! A plan's report, and one of its attempts.

use planward_core::{
    AttemptOutcome, AttemptReport, EntryKind, FileLines, PlanRow, TranscriptEntry, plain_text,
};

use super::words;
use crate::terminal::style::{BAD, COMMAND, FAINT, GOOD, PLAIN, STRONG, Style, WARNING, line, paint};
use crate::terminal::table::{Table, cell};

/// How many lines are shown of each end of a call's result. `--raw` has the others.
const RESULT_LINES: usize = 6;

/// The core's text, in which only headings begin at the margin.
pub fn with_headings(report: &str) -> String {
    report.lines().map(|text| line(if text.starts_with(' ') { PLAIN } else { STRONG }, text)).collect()
}

/// A line for each plan whose run is at work or waiting.
pub fn progress(plans: &[&PlanRow]) -> String {
    let mut table = Table::default();
    for PlanRow { name, standing, .. } in plans {
        let Some(progress) = &standing.progress else { continue };
        let style = if progress.waits_for.is_some() { WARNING } else { PLAIN };
        table.row([cell(STRONG, format!("{name}:")), cell(style, progress.to_string())]);
    }
    match table.render() {
        lines if lines.is_empty() => lines,
        lines => format!("\n{lines}"),
    }
}

pub fn attempt(full: &AttemptReport) -> String {
    let attempt = &full.attempt;
    let style = match attempt.outcome {
        Some(AttemptOutcome::Completed) => GOOD,
        Some(AttemptOutcome::Failed) => BAD,
        _ => WARNING,
    };
    let which = paint(STRONG, format!("Attempt {} of {} at {}:", attempt.number, full.of, attempt.subject));
    let mut facts = Table::indented();
    for (label, value) in [
        ("Started", Some(attempt.started_at.to_string())),
        ("Role", Some(attempt.role.to_string())),
        ("Agent", attempt.agent.clone()),
        ("Session", attempt.session_id.clone()),
        ("Commit", attempt.commit.clone()),
        ("Saved in", attempt.saved.clone()),
    ] {
        value.into_iter().for_each(|value| facts.row([cell(FAINT, label), cell(PLAIN, value)]));
    }

    let mut sections = vec![
        ("Prompt".to_owned(), indented(FAINT, &full.prompt)),
        ("Transcript".into(), full.transcript.iter().map(entry).collect()),
        ("Standard error".into(), indented(PLAIN, &full.errors)),
    ];
    for (check, output) in attempt.checks.iter().zip(&full.check_outputs) {
        let result = check.passed.map_or("did not end", |passed| if passed { "passed" } else { "failed" });
        let command = indented(COMMAND, &format!("$ {}", check.command));
        sections
            .push((format!("The check of {} {result}", check.subject), command + &indented(PLAIN, output)));
    }
    sections.extend([
        (format!("Changes to {}", words::count(attempt.files.len(), "file")), files(&attempt.files)),
        (
            "Deserves a look".into(),
            attempt.findings.iter().map(|finding| indented(WARNING, &finding.text)).collect(),
        ),
        ("In the end".into(), indented(style, attempt.reason.as_deref().unwrap_or_default())),
    ]);
    let sections = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections = sections.map(|(heading, body)| format!("\n{}{body}", line(STRONG, format!("{heading}:"))));
    format!("{which} {}{}{}", line(style, &full.headline), facts.render(), sections.collect::<String>())
}

fn entry(entry: &TranscriptEntry) -> String {
    let call = |style, note| indented(style, &format!("> {}{note}", entry.text.trim_end()));
    let heading = match entry.kind {
        EntryKind::Call if entry.failed => call(BAD, " (failed)"),
        EntryKind::Call => call(COMMAND, ""),
        EntryKind::OpenCall => call(WARNING, " (no result)"),
        _ => indented(PLAIN, &entry.text),
    };
    let mut lines: Vec<String> = entry.output.trim_end().lines().map(|text| format!("  {text}")).collect();
    if lines.len() > 2 * RESULT_LINES + 1 {
        let gap = format!("  … {} more lines", lines.len() - 2 * RESULT_LINES);
        lines.splice(RESULT_LINES..lines.len() - RESULT_LINES, [gap]);
    }
    heading + &indented(FAINT, &lines.join("\n"))
}

fn files(files: &[FileLines]) -> String {
    let mut table = Table::indented().align_right(&[0, 1]);
    for FileLines { path, added, removed, .. } in files {
        let count =
            |sign, lines: &Option<u32>| lines.map(|lines| format!("{sign}{lines}")).unwrap_or_default();
        table.row([cell(GOOD, count('+', added)), cell(BAD, count('-', removed)), cell(PLAIN, path)]);
    }
    table.render()
}

pub fn diff(patch: &str) -> String {
    let style = |text: &str| match text.chars().next() {
        Some('+') => GOOD,
        Some('-') => BAD,
        Some('@') => COMMAND,
        Some(' ') => PLAIN,
        _ => STRONG,
    };
    patch.lines().map(|text| with_tabs(style(text), text)).collect()
}

/// Each line as it is, but for what a terminal would act on.
pub fn verbatim(text: &str) -> String {
    text.lines().map(|text| with_tabs(PLAIN, text)).collect()
}

fn indented(style: Style, text: &str) -> String {
    let indent =
        |text: &str| if text.is_empty() { "\n".into() } else { format!("  {}", with_tabs(style, text)) };
    text.trim_end().lines().map(indent).collect()
}

fn with_tabs(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}\n", text.split('\t').map(plain_text).collect::<Vec<_>>().join("\t"))
}
