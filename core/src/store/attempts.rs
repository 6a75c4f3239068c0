//! A plan's attempts: a numbered folder for each, beside its record, that only the user can read.
//!
//! ```text
//! attempt.json    what is known of it
//! prompt.txt      what its agent was told
//! changes.diff    what its agent changed
//! output.log      the agent's standard output. The host writes the logs, and until a job ends,
//! errors.log      its standard error          it may keep a log's last part in `<log>.rest`
//! check-1.log     the output of its first check
//! ```

use serde::{Deserialize, Serialize};

use super::Store;
use crate::formats::json;
use crate::from_json::FromJson;
use crate::host::{Call, Outcome, Path};
use crate::model::{KeptAttempt, Result};
use crate::order::Order;

/// The most that is read of a log. A `Recorder` keeps less, but a host need not have used one.
const MAX_TEXT_BYTES: u32 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredAttempt {
    #[serde(skip)]
    pub folder: Path,
    pub attempt: KeptAttempt,
    /// The number of its agent's job in the run.
    pub job: u32,
    /// The number of the job of its check, while one is under way.
    pub check_job: Option<u32>,
    /// A git tree of the worktree's files when its agent started, until the diff is made.
    pub tree: Option<String>,
}

/// The texts of an attempt.
#[derive(Clone, Copy)]
pub(crate) enum AttemptText {
    Prompt,
    Diff,
    Output,
    Errors,
    /// Counted from 1.
    Check(usize),
}

impl StoredAttempt {
    pub(crate) fn record_path(&self) -> Path {
        self.folder.join("attempt.json")
    }

    pub(crate) fn path(&self, text: AttemptText) -> Path {
        self.folder.join(match text {
            AttemptText::Prompt => "prompt.txt".into(),
            AttemptText::Diff => "changes.diff".into(),
            AttemptText::Output => "output.log".into(),
            AttemptText::Errors => "errors.log".into(),
            AttemptText::Check(number) => format!("check-{number}.log"),
        })
    }

    pub(crate) fn save(&self) -> Call {
        Call::write(self.record_path(), json::compact(self))
    }
}

impl Store {
    pub(crate) fn attempts_folder(&self, id: &str) -> Path {
        self.plan_folder(id).join("attempts")
    }

    pub(crate) async fn next_attempt_folder(&self, id: &str) -> Result<Path> {
        let last = self.attempt_numbers(id).await?.pop().unwrap_or_default();
        Ok(self.attempts_folder(id).join(last.saturating_add(1).to_string()))
    }

    /// Oldest first, with a warning for each that cannot be read.
    pub(crate) async fn attempts(&self, id: &str) -> Result<(Vec<StoredAttempt>, Vec<String>)> {
        self.read_attempts(id, &self.attempt_numbers(id).await?).await
    }

    pub(crate) async fn latest_attempt(&self, id: &str) -> Result<Option<StoredAttempt>> {
        let last = self.attempt_numbers(id).await?.pop();
        Ok(self.read_attempts(id, last.as_slice()).await?.0.pop())
    }

    /// A text whose file is missing is empty.
    pub(crate) async fn attempt_text(&self, stored: &StoredAttempt, text: AttemptText) -> Result<String> {
        let paths = [stored.path(text), stored.path(text).with_suffix(".rest")];
        let [start, rest] =
            self.host.read_each(paths.map(|path| Call::ReadFile { path, limit: MAX_TEXT_BYTES })).await?;
        let bytes = [start.contents()?, rest.contents()?].map(Option::unwrap_or_default).concat();
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    async fn attempt_numbers(&self, id: &str) -> Result<Vec<u32>> {
        let names = self.host.list(self.attempts_folder(id)).await?;
        let mut numbers: Vec<u32> = names.iter().filter_map(|name| name.text().parse().ok()).collect();
        numbers.order();
        Ok(numbers)
    }

    async fn read_attempts(&self, id: &str, numbers: &[u32]) -> Result<(Vec<StoredAttempt>, Vec<String>)> {
        let folders: Vec<Path> =
            numbers.iter().map(|number| self.attempts_folder(id).join(number.to_string())).collect();
        let files = self
            .host
            .read(folders.iter().map(|folder| Call::read(folder.join("attempt.json"))).collect())
            .await?;
        let (mut attempts, mut warnings) = (Vec::new(), Vec::new());
        for (folder, file) in folders.into_iter().zip(files) {
            match parse(file) {
                Ok(stored) => attempts.extend(stored.map(|stored| StoredAttempt { folder, ..stored })),
                Err(cause) => warnings.push(format!("The attempt in {folder} was left out: {cause}.")),
            }
        }
        Ok((attempts, warnings))
    }
}

/// An empty file is that of an attempt whose agent was never started.
fn parse(file: Outcome) -> Result<Option<StoredAttempt>, String> {
    let bytes = file.contents().map_err(|error| error.message)?.filter(|bytes| !bytes.is_empty());
    bytes.map(|bytes| json::parse(&String::from_utf8_lossy(&bytes))).transpose()
}
