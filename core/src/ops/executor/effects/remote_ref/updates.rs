//! Which of one group's changes on the remote are due, done or in doubt.

use std::collections::BTreeSet;

use crate::git::ids::{RefName, RefUpdate};
use crate::model::{Error, RefChange};
use crate::ops::executor::effects::local_ref::{Stage, Update};

/// One group's changes on the remote.
#[derive(Default)]
pub(crate) struct RemoteUpdates {
    pub updates: Vec<Update>,
    pub failure: Option<Error>,
    /// Whether the remote may have changed in ways that `updates` does not show.
    pub is_in_doubt: bool,
}

impl RemoteUpdates {
    pub(crate) fn for_the_log(&self, remote: &str) -> impl Iterator<Item = RefChange> {
        let changes = self.updates.iter().map(|update| RefChange::from(&update.change));
        changes.map(move |change| RefChange { name: format!("{remote}:{}", change.name), ..change })
    }

    pub(crate) fn due(&self, stage: Option<Stage>) -> impl Iterator<Item = &RefUpdate> {
        let is_due =
            move |update: &&Update| !update.is_done && stage.is_none_or(|stage| update.stage() == stage);
        self.updates.iter().filter(|_| self.failure.is_none()).filter(is_due).map(|update| &update.change)
    }

    pub(crate) fn is_due(&self, stage: Option<Stage>) -> bool {
        self.due(stage).next().is_some()
    }

    pub(crate) fn mark_done(&mut self, stage: Option<Stage>, refused: &BTreeSet<&RefName>) {
        for update in self.updates.iter_mut().filter(|_| self.failure.is_none()) {
            update.is_done |=
                stage.is_none_or(|stage| update.stage() == stage) && !refused.contains(&update.change.name);
        }
    }

    pub(crate) fn fail(&mut self, error: &Error) {
        self.failure.get_or_insert_with(|| error.clone());
    }

    pub(crate) fn doubt(&mut self, error: &Error) {
        self.is_in_doubt = true;
        self.fail(error);
    }

    /// What undoes the part that was done. In doubt, a new tag may be all that holds the work.
    pub(crate) fn reversed(&self) -> Self {
        let done = self.updates.iter().filter(|update| update.is_done && !self.is_in_doubt);
        let updates = done.map(|update| update.change.reversed().into());
        Self { updates: updates.collect(), ..Self::default() }
    }
}
