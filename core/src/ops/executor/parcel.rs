use std::collections::BTreeSet;

use super::refs::{Stage, Update};
use crate::model::{Error, RefChange, Step};

/// One group's changes on the remote.
#[derive(Default)]
pub(super) struct Parcel {
    pub updates: Vec<Update>,
    pub failure: Option<Error>,
    /// Whether the remote may have changed in ways that `updates` does not show.
    pub is_in_doubt: bool,
}

impl Parcel {
    /// Adds the refs that `steps` push `tag` to, now that its object is known.
    pub(super) fn add_tag(&mut self, steps: &[Step], tag: &str, object: &String) {
        self.updates.extend(steps.iter().filter_map(|step| match step {
            Step::PushTag { tag: pushed, name, .. } if pushed == tag => {
                Some(Update::new(name, None, Some(object)))
            }
            _ => None,
        }));
    }

    pub(super) fn for_the_log(&self, steps: &[Step]) -> impl Iterator<Item = RefChange> {
        let remote = steps.iter().find_map(Step::remote).unwrap_or_default();
        let changes = self.updates.iter().map(|update| update.change.clone());
        changes.map(move |change| RefChange { name: format!("{remote}:{}", change.name), ..change })
    }

    pub(super) fn due(&self, stage: Option<Stage>) -> impl Iterator<Item = &RefChange> {
        let is_due =
            move |update: &&Update| !update.is_done && stage.is_none_or(|stage| update.stage() == stage);
        self.updates.iter().filter(|_| self.failure.is_none()).filter(is_due).map(|update| &update.change)
    }

    pub(super) fn is_due(&self, stage: Option<Stage>) -> bool {
        self.due(stage).next().is_some()
    }

    pub(super) fn mark_done(&mut self, stage: Option<Stage>, refused: &BTreeSet<&str>) {
        for update in self.updates.iter_mut().filter(|_| self.failure.is_none()) {
            update.is_done |=
                stage.is_none_or(|stage| update.stage() == stage) && !refused.contains(&*update.change.name);
        }
    }

    pub(super) fn fail(&mut self, error: &Error) {
        self.failure.get_or_insert_with(|| error.clone());
    }

    pub(super) fn doubt(&mut self, error: &Error) {
        self.is_in_doubt = true;
        self.fail(error);
    }

    /// What undoes the part that was done. In doubt, a new tag may be all that holds the work.
    pub(super) fn reversed(&self) -> Self {
        let done = self.updates.iter().filter(|update| update.is_done && !self.is_in_doubt);
        let updates = done.map(|Update { change, .. }| {
            Update::new(&change.name, change.after.as_ref(), change.before.as_ref())
        });
        Self { updates: updates.collect(), ..Self::default() }
    }
}
