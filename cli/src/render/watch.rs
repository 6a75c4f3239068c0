//! What a watcher has seen.

use planward_core::{ProviderWait, StreamFormat, WaitCause, WatchReport};

use super::words::count;
use crate::terminal::style::{BAD, GOOD, PLAIN, WARNING, line, paint};

pub fn render(report: &WatchReport) -> String {
    let unit = if report.format == StreamFormat::Text { "line" } else { "step" };
    let mut text = match (report.step, &report.reason) {
        (Some(step), Some(reason)) => {
            format!("{} {}", paint(BAD.bold(), format!("Stuck at {unit} {step}:")), line(PLAIN, reason))
        }
        _ => line(GOOD, format!("Not stuck after {}.", count(report.steps as usize, unit))),
    };
    for signal in report.signals.iter().filter(|signal| Some(&signal.detail) != report.reason.as_ref()) {
        text += &line(PLAIN, format!("  Noted at {unit} {}: {}", signal.step, signal.detail));
    }
    for denial in &report.provider.denials {
        text += &line(WARNING, format!("Permission was denied: {} {}", denial.tool, denial.input));
    }
    match (&report.provider.wait, &report.provider.result) {
        (Some(wait), _) => text + &line(WARNING, waiting(wait)),
        (_, Some(result)) if result.failed => {
            text + &line(WARNING, format!("The agent failed: {}", result.message))
        }
        _ => text,
    }
}

fn waiting(wait: &ProviderWait) -> String {
    let cause =
        if wait.cause == WaitCause::RateLimit { "Rate limited" } else { "The provider is not answering" };
    let until = wait.resets_at.map(|time| format!(" until {time}")).unwrap_or_default();
    format!("{cause}{until}: {}", wait.message)
}

pub fn warning(report: &WatchReport, asked: StreamFormat) -> Option<String> {
    if asked == StreamFormat::Auto && report.format == StreamFormat::Text {
        return Some("read as plain text, which shows no calls; JSON must have one event a line".into());
    }
    let lines = count(report.unread_lines as usize, "line");
    (report.unread_lines > 0).then(|| format!("skipped {lines} not in the {} format", report.format))
}
