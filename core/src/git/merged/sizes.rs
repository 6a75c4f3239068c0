//! How much each change grows its files. Two that differ in this are not the same patch, and git tells
//! sizes many times faster than it makes patches.

use super::diffs::Edit;
use super::id::Id;
use crate::git::refs::unexpected;
use crate::git::{Repository, fields};
use crate::model::Result;

/// By blob. A size is absent for a submodule's commit, and for what a partial clone lacks.
pub(super) struct Sizes<'a>(Vec<(Id<'a>, Option<i64>)>);

impl<'a> Sizes<'a> {
    pub(super) async fn read(repository: &Repository, changes: &[&[Edit<'a>]]) -> Result<Self> {
        let edits = changes.iter().copied().flatten();
        let mut blobs: Vec<Id<'a>> = edits.flat_map(|edit| [edit.old.blob, edit.new.blob]).collect();
        blobs.retain(|blob| !blob.is_zero());
        blobs.sort_unstable();
        blobs.dedup();
        let mut input = Vec::new();
        for blob in &blobs {
            input.extend_from_slice(blob.text());
            input.push(b'\n');
        }
        let call = repository.git(["cat-file", "--batch-check=%(objectsize)", "--buffer"]);
        let output = repository.ask(call.env("GIT_NO_LAZY_FETCH", "1").input(input)).await?;
        let sizes = fields(&output, b'\n').map(|size| std::str::from_utf8(size).ok()?.parse().ok());
        let sizes: Vec<_> = blobs.iter().copied().zip(sizes).collect();
        if sizes.len() != blobs.len() {
            return Err(unexpected("cat-file", "it is cut short"));
        }
        Ok(Self(sizes))
    }

    /// Both are changes of the same files.
    pub(super) fn grow_alike(&self, one: &[Edit<'a>], other: &[Edit<'a>]) -> bool {
        let growth = |edit: &Edit<'a>| Some(self.of(edit.new.blob)? - self.of(edit.old.blob)?);
        one.iter().map(growth).eq(other.iter().map(growth))
    }

    fn of(&self, blob: Id<'a>) -> Option<i64> {
        if blob.is_zero() {
            return Some(0);
        }
        self.0.get(self.0.binary_search_by_key(&blob, |(id, _)| *id).ok()?)?.1
    }
}
