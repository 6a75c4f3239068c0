//! The audit log: JSON Lines, only ever appended to.

use super::Store;
use crate::formats::json;
use crate::host::{Call, Path};
use crate::model::{AuditEntry, Result};

impl Store {
    fn audit_path(&self) -> Path {
        self.root.join("audit.jsonl")
    }

    /// The entries, and a warning for each line that is none.
    pub(crate) async fn audit(&self) -> Result<(Vec<AuditEntry>, Vec<String>)> {
        let log = self.host.read_file(self.audit_path()).await?.unwrap_or_default();
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        let log = String::from_utf8_lossy(&log);
        for (number, line) in (1..).zip(log.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            match json::parse(line.trim_start_matches('\u{feff}')) {
                Ok(entry) => entries.push(entry),
                Err(_) => warnings
                    .push(format!("Line {number} of {} is damaged, and was skipped.", self.audit_path())),
            }
        }
        Ok((entries, warnings))
    }

    pub(crate) async fn append_audit(&self, entries: &[AuditEntry]) -> Result<()> {
        self.append(String::new(), entries).await
    }

    /// Appends what a killed command did not get to, after closing a line that it may have left open.
    pub(crate) async fn complete_audit(&self, entries: &[AuditEntry]) -> Result<()> {
        let log = self.host.read_file(self.audit_path()).await?.unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let latest: std::collections::BTreeSet<&str> = log.lines().rev().take(entries.len() + 1).collect();
        let missing = entries.iter().filter(|entry| !latest.contains(&*json::compact(entry)));
        let opening = if log.is_empty() || log.ends_with('\n') { "" } else { "\n" };
        self.append(opening.into(), &missing.cloned().collect::<Vec<_>>()).await
    }

    async fn append(&self, mut text: String, entries: &[AuditEntry]) -> Result<()> {
        text.extend(entries.iter().map(|entry| json::compact(entry) + "\n"));
        if text.is_empty() {
            return Ok(());
        }
        self.host.write(vec![Call::Append { path: self.audit_path(), contents: text.into() }]).await
    }
}
