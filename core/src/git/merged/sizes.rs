//! How much each edit grows its file. Git tells sizes many times faster than it makes patches.

use super::batch;
use super::diffs::{Edit, Version};
use super::id::Id;
use crate::git::Repository;
use crate::model::Result;
use crate::order::Order;

const MIN_SHARE: usize = 2_000;

/// By blob. A size is absent for what cannot be read, as in a partial clone.
pub(super) struct Sizes<'a>(Vec<(Id<'a>, Option<i64>)>);

impl<'a> Sizes<'a> {
    pub(super) async fn read(repository: &Repository, mut blobs: Vec<Id<'a>>) -> Result<Self> {
        blobs.order();
        blobs.dedup();
        let lines: Vec<_> = blobs.iter().map(|blob| format!("{blob}\n")).collect();
        let call = repository.git(["cat-file", "--batch-check=%(objectsize)", "--buffer"]);
        let line = |_: &str, rest: &[u8]| Some(memchr::memchr(b'\n', rest)? + 1);
        let answers = batch::ask(repository, call, &lines, MIN_SHARE, line).await?;
        let sizes = answers.iter().map(|size| std::str::from_utf8(size?).ok()?.trim_end().parse().ok());
        Ok(Self(blobs.into_iter().zip(sizes).collect()))
    }

    /// In bytes. The error is the blob that is missing.
    pub(super) fn growth(&self, edit: &Edit<'a>) -> Result<i64, Id<'a>> {
        let size = |version: Version<'a>| match version.has_contents() {
            true => self.of(version.blob).ok_or(version.blob),
            false => Ok(0),
        };
        Ok(size(edit.new)? - size(edit.old)?)
    }

    pub(super) fn of(&self, blob: Id<'_>) -> Option<i64> {
        self.0.get(self.0.binary_search_by_key(&blob, |(id, _)| *id).ok()?)?.1
    }
}
