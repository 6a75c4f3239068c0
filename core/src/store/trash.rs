//! The trash: files that planward took out of a worktree, each entry named `<unix seconds>-<name>`.

use super::Store;
use crate::formats::names;
use crate::host::Path;
use crate::model::{Result, Timestamp};

impl Store {
    pub(crate) fn trash_path(&self, entry: &str) -> Path {
        self.root.join("trash").join(entry)
    }

    pub(crate) fn trash_entry(name: &str, now: Timestamp) -> String {
        format!("{}-{}", now.unix_seconds(), names::slug(name))
    }

    /// Each entry with the time that it was made. What planward did not name is left out, and so stays.
    pub(crate) async fn trash(&self) -> Result<Vec<(String, Timestamp)>> {
        let entries = self.host.list(self.root.join("trash")).await?.into_iter().filter_map(|name| {
            let name = String::from_utf8(name.0).ok()?;
            let time = Timestamp::from_unix_seconds(name.split_once('-')?.0.parse().ok()?);
            Some((name, time))
        });
        Ok(entries.collect())
    }
}
