//! A cleanup's items, each tied by a key to what it stands for.

use crate::model::{CleanupAction, CleanupItem, Group};
use crate::ops::archives::ArchiveId;
use crate::rules::sweep::Hold;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Key {
    /// By the plan's id, as are the next two.
    Plan(String),
    /// A plan's uncommitted work.
    Work(String),
    /// An archived plan that has no tag.
    Record(String),
    Archive(ArchiveId),
    /// By its path, as are the next two.
    Output(String),
    Trash(String),
    Worktree(String),
}

pub(super) struct Item {
    pub key: Key,
    pub shown: CleanupItem,
    pub hold: Option<Hold>,
}

/// A group, and the item that it carries out. One that only shares has none.
pub(super) struct ItemGroup {
    pub item: Option<Key>,
    pub group: Group,
}

impl Item {
    pub(super) fn new(key: Key, shown: CleanupItem) -> Self {
        Self { key, shown, hold: None }
    }

    pub(super) fn is_due(&self) -> bool {
        self.shown.action.changes_something()
    }

    pub(super) fn does(&self, action: CleanupAction) -> bool {
        self.shown.action == action
    }

    pub(super) fn hold(&mut self, why: impl Into<Hold>) {
        self.hold.insert(why.into()).put_on(&mut self.shown);
    }

    pub(super) fn carried_out_by(&self, group: Group) -> ItemGroup {
        ItemGroup { item: Some(self.key.clone()), group }
    }
}
