//! The lines of the audit log.

use super::json;
use crate::model::{AuditEntry, LogFile};

/// The entry, if the line has one that is wanted. The error is a warning.
pub(crate) fn read_line(log: &LogFile, number: u64, line: &[u8]) -> Result<Option<AuditEntry>, String> {
    let line = String::from_utf8_lossy(line);
    if line.trim().is_empty() {
        return Ok(None);
    }
    let entry: AuditEntry = json::parse(line.trim_start_matches('\u{feff}'))
        .map_err(|_| format!("Line {number} of {} is damaged, and was skipped.", log.path))?;
    // The log outlives plans, and a plan that was renamed keeps its id.
    let is_wanted = log.plan.as_ref().is_none_or(|name| *name == entry.plan)
        || log.plan_id.as_ref() == Some(&entry.plan_id);
    Ok(is_wanted.then_some(entry))
}
