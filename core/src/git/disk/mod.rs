//! A worktree's files as they are on the disk: their own bytes and permissions, which git's filters,
//! line-end settings and sparse checkout would change or leave out.

mod permissions;
mod read;
mod restore;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Repository;
use super::ids::ObjectId;
use super::index::{Entries, Entry};
use crate::from_json::FromJson;
use crate::host::{Bytes, Path};
use crate::order::Gather;

pub(crate) use read::{Keep, quoted};
pub(crate) use restore::Versions;

/// The files below one folder, each by its path from there.
#[derive(Clone, Copy)]
pub(crate) struct Disk<'a> {
    pub repository: &'a Repository,
    pub root: &'a str,
}

/// A file or a symbolic link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct File {
    pub entry: Entry,
    /// Whether the object is the file's own bytes. Otherwise it is what git would commit.
    pub is_exact: bool,
    pub permissions: Option<u32>,
}

/// What some paths of a worktree hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize, FromJson)]
pub(crate) struct State {
    /// `None` for a path that has no file.
    pub files: BTreeMap<Bytes, Option<File>>,
    /// The permissions of the folders that lead to them.
    pub folders: BTreeMap<Bytes, u32>,
    pub index: Entries,
}

impl File {
    /// Whatever a checkout makes of `entry`.
    pub(crate) fn checked_out(entry: Entry) -> Self {
        Self { entry: Entry { flag: None, ..entry }, is_exact: false, permissions: None }
    }

    fn object(&self) -> &ObjectId {
        &self.entry.object
    }
}

impl Disk<'_> {
    fn path(&self, relative: &Bytes) -> Path {
        Path::from(self.root).join(relative)
    }
}

/// The folders that lead to a path, outermost first.
fn parents(path: &Bytes) -> impl Iterator<Item = Bytes> {
    memchr::memchr_iter(b'/', &path.0).filter_map(|end| path.0.get(..end)).map(Bytes::from)
}

pub(super) fn all_parents<'a>(paths: impl IntoIterator<Item = &'a Bytes>) -> BTreeSet<Bytes> {
    paths.into_iter().flat_map(parents).gather()
}
