//! The audit log, for a host that reads it line by line.

use crate::formats::audit_log;
use crate::model::{AuditEntry, LogFile};

impl LogFile {
    /// The entry on a line, if it is one of those asked for. Lines count from 1.
    /// A damaged line gives a warning to show, and the log goes on after it.
    pub fn read_line(&self, number: u64, line: &[u8]) -> Result<Option<AuditEntry>, String> {
        audit_log::read_line(self, number, line)
    }
}
