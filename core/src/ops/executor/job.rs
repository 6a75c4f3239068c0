//! One group of a program on its way through the stages.

use super::Later;
use super::effects::local_ref::Update;
use super::effects::remote_ref::RemoteUpdates;
use super::lower::{Effects, lower};
use crate::model::{Error, Group};

/// One group, and how far it got.
pub(super) struct Job<'a> {
    /// The group's position in the program.
    pub index: usize,
    pub group: &'a Group,
    pub effects: Effects<'a>,
    /// The changes of refs here and on the remote, once their objects are made.
    pub refs: Vec<Update>,
    pub remote: RemoteUpdates,
    /// How many of its worktree moves may have changed something.
    pub moves_begun: usize,
    pub later: Later,
    /// Whether a killed command had got past its last change of a ref.
    pub is_committed: bool,
    pub failure: Option<Error>,
}

impl<'a> Job<'a> {
    pub(super) fn new(index: usize, group: &'a Group) -> Self {
        Self {
            index,
            group,
            effects: lower(group),
            refs: Vec::new(),
            remote: RemoteUpdates::default(),
            moves_begun: 0,
            later: Later::default(),
            is_committed: false,
            failure: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.failure.is_none()
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    pub(super) fn branches_to_delete(&self) -> impl Iterator<Item = &str> {
        let due = self.refs.iter().filter(|update| !update.is_done && update.change.after.is_none());
        due.filter_map(|update| update.change.name.branch())
    }

    /// Tells the user what a rollback left, both in the failure and as a warning.
    pub(super) fn note(&mut self, note: String, warnings: &mut Vec<String>) {
        if let Some(failure) = &mut self.failure {
            failure.hint = format!("{note} {}", failure.hint);
        }
        warnings.push(note);
    }
}
