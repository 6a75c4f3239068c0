//! The audit log: JSON Lines, only ever appended to.

use super::Store;
use crate::formats::{audit_log, json};
use crate::host::{Call, Path};
use crate::model::{AuditEntry, Error, ErrorCode, LogFile, Result};

const MAX_MEBIBYTES: u32 = 512;

impl Store {
    pub(super) fn audit_path(&self) -> Path {
        self.root.join("audit.jsonl")
    }

    /// Where the log is, with no filter on its entries.
    pub(crate) fn log_file(&self) -> LogFile {
        LogFile { path: self.audit_path().to_string(), plan: None, plan_id: None, if_none: None }
    }

    /// The entries that `file` asks for, and a warning for each line that cannot be read.
    pub(crate) async fn audit(&self, file: &LogFile) -> Result<(Vec<AuditEntry>, Vec<String>)> {
        let read = Call::ReadFile { path: self.audit_path(), limit: MAX_MEBIBYTES << 20 };
        let [log] = self.host.read_each([read]).await?;
        let log = log.contents()?.unwrap_or_default();
        if log.len() >= (MAX_MEBIBYTES as usize) << 20 {
            let message = format!("{} has {MAX_MEBIBYTES} MiB or more, too much for one report", file.path);
            let hint = "Read it line by line, as `planward log --json` does.";
            return Err(Error::new(ErrorCode::LimitExceeded, message, hint));
        }
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(log.split(|byte| *byte == b'\n')) {
            match audit_log::read_line(file, number, line) {
                Ok(entry) => entries.extend(entry),
                Err(warning) => warnings.push(warning),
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
