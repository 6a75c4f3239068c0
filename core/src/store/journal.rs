//! What a command is about to do, on disk for as long as it does it.

use serde::{Deserialize, Serialize};

use super::Store;
use crate::formats::json;
use crate::from_json::FromJson;
use crate::host::{Call, Path};
use crate::model::{Error, ErrorCode, Group, PendingCommand, Result, Timestamp};

const VERSION: u32 = 1;

/// With `now` and `identity`, the steps make the very same objects when they are run again.
#[derive(Clone, Debug, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Journal {
    schema_version: u32,
    pub command: String,
    pub operation: String,
    pub now: Timestamp,
    /// `Name <address>`.
    pub identity: String,
    pub groups: Vec<Group>,
}

impl Journal {
    pub(crate) fn new(
        command: &str,
        operation: &str,
        now: Timestamp,
        identity: String,
        groups: Vec<Group>,
    ) -> Self {
        Self {
            schema_version: VERSION,
            command: command.into(),
            operation: operation.into(),
            now,
            identity,
            groups,
        }
    }
}

impl Store {
    fn journal_path(&self) -> Path {
        self.root.join("journal.json")
    }

    /// When the journal was written, if there is one.
    pub(crate) async fn journal_time(&self) -> Result<Option<Timestamp>> {
        Ok(self.host.stat_one(self.journal_path()).await?.map(|info| info.modified_at))
    }

    pub(crate) async fn journal(&self) -> Result<Option<Journal>> {
        let Some(bytes) = self.host.read_file(self.journal_path()).await? else { return Ok(None) };
        let unreadable = |code, cause: &str| {
            let message = format!("the journal of an unfinished command, {}, {cause}", self.journal_path());
            Error::new(
                code,
                message,
                "Finish it with the planward that wrote it, or check the refs that it names and move it away.",
            )
        };
        match json::parse::<Journal>(&String::from_utf8_lossy(&bytes)) {
            Ok(journal) if journal.schema_version > VERSION => {
                Err(unreadable(ErrorCode::NewerSchema, "is from a newer planward"))
            }
            Ok(journal) => Ok(Some(journal)),
            Err(cause) => Err(unreadable(ErrorCode::DamagedRecord, &format!("cannot be read: {cause}"))),
        }
    }

    /// The command that left a journal, unless it is still running.
    pub(crate) async fn pending(&self, host_name: &str) -> Result<Option<PendingCommand>> {
        if self.journal_time().await?.is_none() || self.is_locked(host_name).await? {
            return Ok(None);
        }
        Ok(self.journal().await?.map(|journal| PendingCommand {
            command: journal.command,
            started_at: journal.now,
            plans: journal.groups.into_iter().map(|group| group.plan).collect(),
        }))
    }

    pub(crate) async fn open_journal(&self, journal: &Journal) -> Result<()> {
        self.host.write(vec![Call::write(self.journal_path(), json::compact(journal))]).await
    }

    pub(crate) async fn close_journal(&self) -> Result<()> {
        self.host
            .write(vec![
                Call::Remove { path: self.scratch(), recursive: true },
                Call::remove(self.journal_path()),
            ])
            .await
    }
}
