//! The page's attempts, each folded, with its prompt, transcript, checks and changes.

use super::charts::time;
use super::{badge, line, lines, wrapped};
use crate::model::clip;
use crate::model::{AttemptReport, EntryKind, KeptAttempt, TranscriptEntry, WorkReport};
use crate::notices::report::{dollars, duration, outcome, tokens};
use crate::notices::text::{count, shorten};

/// What the page shows of each end of a call's result.
const RESULT_BYTES: usize = 2 << 10;
/// What it shows of each end of any other text.
const TEXT_BYTES: usize = 64 << 10;
/// How many entries it shows of each end of a transcript.
const ENTRIES: usize = 150;
const CALL_CHARS: usize = 160;

pub(super) fn all(report: &WorkReport, details: &[AttemptReport]) -> String {
    let without_details = report.attempts.len().saturating_sub(details.len());
    let attempts = report.attempts.iter().enumerate().map(|(index, attempt)| {
        let title = report.tasks.iter().find(|work| work.subject == attempt.subject).map_or("", |work| &work.title);
        let texts = match index.checked_sub(without_details).and_then(|index| details.get(index)) {
            Some(details) => texts(details),
            None => "<p>The page has no room for its texts. <code>planward attempt</code> shows them.</p>".into(),
        };
        format!(
            "<details class=\"attempt\"><summary><b>{}</b><span class=\"title\">{}</span><span>attempt {}</span>{}\
             <span class=\"number\">{}</span><span class=\"number\">{}</span></summary>\n<div id=\"attempt-{index}\">{}{texts}</div></details>\n",
            line(&attempt.subject),
            line(title),
            attempt.number,
            badge(&outcome(attempt)),
            duration(attempt.seconds),
            dollars(attempt.cost_usd),
            facts(attempt),
        )
    });
    wrapped("<div class=\"card flush\">", attempts.collect(), "</div>")
}

fn facts(attempt: &KeptAttempt) -> String {
    let facts = [
        ("Started", Some(time(attempt.started_at))),
        ("Role", Some(attempt.role.to_string())),
        ("Agent", attempt.agent.clone()),
        ("Session", attempt.session_id.clone()),
        ("Tokens", tokens(attempt.input_tokens, attempt.output_tokens)),
        ("Commit", attempt.commit.clone()),
        ("Saved in", attempt.saved.clone()),
    ];
    let facts = facts
        .iter()
        .filter_map(|(label, value)| Some(format!("<dt>{label}</dt><dd>{}</dd>", line(value.as_ref()?))));
    let reason =
        wrapped("<pre class=\"reason\">\n", lines(attempt.reason.as_deref().unwrap_or_default()), "</pre>");
    format!("{reason}<dl class=\"facts\">{}</dl>", facts.collect::<String>())
}

fn texts(details: &AttemptReport) -> String {
    let AttemptReport { attempt, prompt, errors, check_outputs, .. } = details;
    let checks = attempt.checks.iter().zip(check_outputs).map(|(check, output)| {
        let result = check.passed.map_or("did not end", |passed| if passed { "passed" } else { "failed" });
        let heading =
            format!("Check of {}: <code>{}</code> {result}", line(&check.subject), line(&check.command));
        folded(&heading, block(if output.trim().is_empty() { "(no output)" } else { output }, TEXT_BYTES))
    });
    let files = count(u32::try_from(attempt.files.len()).unwrap_or(u32::MAX), "file");
    [
        folded("Prompt", block(prompt, TEXT_BYTES)),
        folded("Transcript", transcript(&details.transcript)),
        folded("Standard error", block(errors, TEXT_BYTES)),
        checks.collect(),
        folded(&format!("Changes to {files}"), diff(&details.diff)),
    ]
    .concat()
}

fn transcript(entries: &[TranscriptEntry]) -> String {
    let (start, rest) = entries.split_at(entries.len().min(ENTRIES));
    let (left_out, end) = rest.split_at(rest.len().saturating_sub(ENTRIES));
    let gap = (!left_out.is_empty())
        .then(|| format!("<p class=\"gap\">Left out here: {} more.</p>", left_out.len()));
    wrapped(
        "<div class=\"transcript\">",
        start.iter().map(entry).chain(gap).chain(end.iter().map(entry)).collect(),
        "</div>",
    )
}

fn entry(entry: &TranscriptEntry) -> String {
    let call = || line(&shorten(&entry.text, CALL_CHARS));
    match entry.kind {
        EntryKind::Said => {
            format!("<p class=\"said\">{}</p>\n", lines(&clip::both_ends(&entry.text, 4 * RESULT_BYTES)))
        }
        EntryKind::Printed => block(&entry.text, TEXT_BYTES),
        EntryKind::OpenCall => format!("<p class=\"call\"><code>{}</code> has no result</p>\n", call()),
        EntryKind::Call => {
            let is_cut = entry.text.contains('\n') || entry.text.chars().nth(CALL_CHARS).is_some();
            let input = block(if is_cut { &entry.text } else { "" }, RESULT_BYTES);
            let output = block(
                if entry.output.trim().is_empty() { "(no output)" } else { &entry.output },
                RESULT_BYTES,
            );
            let failed = badge(if entry.failed { "failed" } else { "" });
            format!(
                "<details class=\"call\"><summary><code>{}</code> {failed}</summary>{input}{output}</details>\n",
                call()
            )
        }
    }
}

fn diff(patch: &str) -> String {
    let patch = clip::both_ends(patch, TEXT_BYTES);
    let mut is_in_hunk = false;
    let rows = patch.lines().filter_map(|row| {
        is_in_hunk = (is_in_hunk || row.starts_with("@@")) && !row.starts_with("diff --git ");
        let class = match row.chars().next() {
            _ if !is_in_hunk && ["index ", "--- ", "+++ "].iter().any(|start| row.starts_with(start)) => {
                return None;
            }
            Some('d') if row.starts_with("diff --git ") => "file",
            Some('+') if is_in_hunk => "added",
            Some('-') if is_in_hunk => "removed",
            Some(' ') => "same",
            _ => "hunk",
        };
        Some(format!("<span class=\"{class}\">{}\n</span>", lines(row)))
    });
    wrapped("<pre class=\"diff\">", rows.collect(), "</pre>")
}

fn block(text: &str, end_bytes: usize) -> String {
    wrapped("<pre>\n", lines(&clip::both_ends(text, end_bytes)), "</pre>\n")
}

fn folded(heading: &str, body: String) -> String {
    wrapped(&format!("<details><summary>{heading}</summary>\n"), body, "</details>\n")
}
