//! File calls, and the meaning of their outcomes.

use super::mailbox::wrong_reply;
use super::{Bytes, Call, Failure, FileKind, Host, Outcome, Path};
use crate::model::{Error, ErrorCode, Result, Timestamp};
use crate::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileInfo {
    pub kind: FileKind,
    pub modified_at: Timestamp,
}

impl Call {
    pub(crate) fn read(path: Path) -> Self {
        Self::ReadFile { path, limit: u32::MAX }
    }

    pub(crate) fn write(path: Path, contents: impl Into<Bytes>) -> Self {
        Self::WriteFile { path, contents: contents.into(), durable: true }
    }

    /// A write that need not survive a power cut.
    pub(crate) fn write_scratch(path: Path, contents: impl Into<Bytes>) -> Self {
        Self::WriteFile { path, contents: contents.into(), durable: false }
    }

    pub(crate) fn remove(path: Path) -> Self {
        Self::Remove { path, recursive: false }
    }
}

/// The outcomes of calls that read. In each of these methods, a missing file is no error.
impl Outcome {
    pub(crate) fn contents(self) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Contents { contents } => Ok(Some(contents.0)),
            other => other.missing().map(|()| None),
        }
    }

    /// Sorted, so that no answer depends on the file system's order.
    pub(crate) fn names(self) -> Result<Vec<Bytes>> {
        match self {
            Self::Names { mut names } => {
                names.order();
                Ok(names)
            }
            other => other.missing().map(|()| Vec::new()),
        }
    }

    pub(crate) fn info(self) -> Result<Option<FileInfo>> {
        match self {
            Self::Info { kind, modified_at } => Ok(Some(FileInfo { kind, modified_at })),
            other => other.missing().map(|()| None),
        }
    }

    fn missing(self) -> Result<()> {
        match self {
            Self::Failed { failure: Failure::NotFound, .. } => Ok(()),
            other => Err(other.into_error()),
        }
    }

    pub(crate) fn into_error(self) -> Error {
        match self {
            Self::Failed { message, .. } => Error::new(
                ErrorCode::Io,
                message,
                "Check the permissions and the free space there, then run the command again.",
            ),
            _ => wrong_reply("the outcome that belongs to the call"),
        }
    }
}

impl Host {
    pub(crate) async fn read_file(&self, path: Path) -> Result<Option<Vec<u8>>> {
        let [outcome] = self.read_each([Call::read(path)]).await?;
        outcome.contents()
    }

    pub(crate) async fn list(&self, path: Path) -> Result<Vec<Bytes>> {
        let [outcome] = self.read_each([Call::List { path }]).await?;
        outcome.names()
    }

    pub(crate) async fn stat(&self, paths: Vec<Path>) -> Result<Vec<Option<FileInfo>>> {
        let calls = paths.into_iter().map(|path| Call::Stat { path }).collect();
        self.read(calls).await?.into_iter().map(Outcome::info).collect()
    }

    pub(crate) async fn stat_one(&self, path: Path) -> Result<Option<FileInfo>> {
        let [outcome] = self.read_each([Call::Stat { path }]).await?;
        outcome.info()
    }

    /// Makes file calls in order; the first that fails is the error.
    pub(crate) async fn write(&self, calls: Vec<Call>) -> Result<()> {
        match self.try_write(calls).await? {
            Outcome::Done => Ok(()),
            other => Err(other.into_error()),
        }
    }

    pub(crate) async fn sleep(&self, millis: u32) -> Result<()> {
        self.read_each([Call::Sleep { millis }]).await.map(drop)
    }
}
