//! The two files that a team's cleanups share through the remote.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{json, record};
use crate::from_json::FromJson;
use crate::model::{AuditEntry, Error, ErrorCode, Result, SharedFacts};
use crate::order::Gather;

const VERSION: u32 = 1;
/// Older entries stay in the history of the ref.
const MOST_AUDIT_ENTRIES: usize = 10_000;

/// By branch.
pub(crate) type Branches = BTreeMap<String, SharedFacts>;

#[derive(Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
struct State {
    schema_version: u32,
    branches: Branches,
}

/// What cannot be read is never taken for empty: that would forget every pin.
pub(crate) fn read(source: &str, text: &str) -> Result<Branches> {
    let text = text.trim_start_matches('\u{feff}');
    record::check_version(source, record::version_of(text), VERSION)?;
    json::parse::<State>(text).map(|state| state.branches).map_err(|cause| {
        let hint = "Push an earlier commit of that ref, or delete it to forget the shared pins and warnings.";
        Error::new(ErrorCode::DamagedRecord, format!("{source} cannot be read: {cause}"), hint)
    })
}

/// One branch to a line, so that the ref's history reads well as diffs.
pub(crate) fn write(branches: &Branches) -> String {
    let lines =
        branches.iter().map(|(name, facts)| format!("\n{}:{}", json::compact(name), json::compact(facts)));
    format!("{{\"schemaVersion\":{VERSION},\"branches\":{{{}\n}}}}\n", lines.collect::<Vec<_>>().join(","))
}

/// The log with those of `entries` that it lacks, so that adding them twice is harmless.
pub(crate) fn extend_audit(log: &str, entries: &[AuditEntry]) -> String {
    let known: BTreeSet<&str> = log.lines().gather();
    let new: Vec<String> =
        entries.iter().map(json::compact).filter(|line| !known.contains(&**line)).collect();
    let surplus = (log.lines().count() + new.len()).saturating_sub(MOST_AUDIT_ENTRIES.max(new.len()));
    log.lines().skip(surplus).chain(new.iter().map(String::as_str)).flat_map(|line| [line, "\n"]).collect()
}
