//! The audit log, one entry a line.

use planward_core::{AuditEntry, RefChange, Timestamp};

use crate::terminal::style::FAINT;
use crate::terminal::table::{Table, cell};

const SHORT_ID: usize = 8;

/// Only the first page has headings.
pub fn page(entries: &[AuditEntry], is_first: bool) -> String {
    let headings = ["TIME (UTC)", "ACTOR", "PLAN", "EVENT", "STATE", "ID", "DETAILS"];
    let mut table = Table::new(if is_first { &headings } else { &[] });
    for entry in entries {
        let event = format!("{} {}", entry.event, entry.subject.as_deref().unwrap_or_default());
        let state = match (entry.from, entry.to) {
            (Some(from), Some(to)) if from != to => format!("{from} → {to}"),
            (from, to) => to.or(from).map(|state| state.to_string()).unwrap_or_default(),
        };
        let details =
            entry.reason.as_deref().map(gist).into_iter().chain(entry.refs.iter().filter_map(ref_change));
        table.row([
            cell(FAINT, to_the_second(entry.time)),
            (&entry.actor).into(),
            (&entry.plan).into(),
            event.trim_end().into(),
            state.into(),
            cell(FAINT, format!("{:.SHORT_ID$}", entry.operation.as_deref().unwrap_or_default())),
            details.collect::<Vec<_>>().join("; ").into(),
        ]);
    }
    table.render()
}

fn to_the_second(time: Timestamp) -> String {
    time.to_string().replace('T', " ").chars().take("2026-12-25 09:30:00".len()).collect()
}

/// Of a reason with many lines, as an error has, the last.
fn gist(reason: &str) -> String {
    match reason.trim().rsplit_once('\n') {
        Some((_, last)) => format!("… {}", last.trim()),
        None => reason.trim().into(),
    }
}

/// Branches and tags only: planward's own refs are in `--json`.
fn ref_change(change: &RefChange) -> Option<String> {
    let name = ["refs/heads/", "refs/tags/"].iter().find_map(|prefix| change.name.strip_prefix(prefix))?;
    let short = |id: &String| id.chars().take(SHORT_ID).collect::<String>();
    Some(match (change.before.as_ref().map(short), change.after.as_ref().map(short)) {
        (Some(before), Some(after)) => format!("moved {name} from {before} to {after}"),
        (Some(before), None) => format!("deleted {name} at {before}"),
        (None, _) => format!("made {name}"),
    })
}
