//! A cleanup's items, each tied by a key to what it stands for.

use crate::model::{CleanupAction, CleanupItem, Group};
use crate::ops::archives::ArchiveId;
use crate::rules::sweep::Hold;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Key {
    /// A plan that is not archived, by its id.
    Plan(String),
    /// A plan's uncommitted work, by the plan's id.
    Work(String),
    /// An archived plan that has no tag, by its id.
    Record(String),
    Archive(ArchiveId),
    /// An output folder, by its path.
    Output(String),
    /// An entry of the trash, by its path.
    Trash(String),
    /// A linked worktree, by its path.
    Worktree(String),
}

pub(super) struct Item {
    pub key: Key,
    pub shown: CleanupItem,
    pub hold: Option<Hold>,
}

/// A group, and the item that it carries out. A group that only tells other clones of a plan has no item.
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
