//! Taking back the groups that failed, in the opposite order: worktrees, new refs, pushes.
//!
//! A rollback never deletes what holds work. Saved work goes only once it is read back from the worktree.

use super::effects::Scope;
use super::{Executor, Job};
use crate::git::ids::RefName;

impl<'a> Executor<'a> {
    pub(super) async fn roll_back_failures(&self, jobs: &mut [Job<'a>], warnings: &mut Vec<String>) {
        let (mut reversible, mut kept) = (Vec::new(), Vec::new());
        for job in jobs.iter_mut().filter(|job| job.failure.is_some()) {
            let mut notes = self.revert_moves(job).await;
            // Once anything is deleted, what was created is what holds the work.
            let has_deleted = job.refs.iter().any(|update| update.is_done && !update.is_created());
            if has_deleted {
                notes.extend(note_of_new_refs(job));
            } else {
                let (refs, note) = self.keep_work_that_is_not_back(job).await;
                kept.extend(refs);
                notes.extend(note);
            }
            if !notes.is_empty() {
                job.note(notes.join(" "), warnings);
            }
            reversible.extend((!has_deleted).then_some(job));
        }
        if let Err(error) = self.revert_new_refs(&reversible, &kept).await {
            for job in &mut reversible {
                if let Some(note) = note_of_new_refs(job) {
                    job.note(
                        format!("Plan {} could not be put back ({error}). {note}", job.group.plan),
                        warnings,
                    );
                }
            }
        }
        self.revert_pushes(&mut reversible, warnings).await;
    }

    /// Returns what the user must know of those that could not be reverted.
    async fn revert_moves(&self, job: &mut Job<'a>) -> Vec<String> {
        let mut notes = Vec::new();
        for (number, effect) in job.effects.moves.iter().enumerate().take(job.moves_begun).rev() {
            let scope = &mut Scope::new(self, (job.index, number), &mut job.refs, &mut job.later);
            if let Err(error) = effect.revert(scope).await {
                let plan = &job.group.plan;
                notes.push(format!("Plan {plan} could not be put back as it was: {error}. {}", error.hint));
            }
        }
        notes
    }

    /// Returns the new refs that must stay, and what the user must know of them.
    async fn keep_work_that_is_not_back(&self, job: &Job<'a>) -> (Vec<RefName>, Vec<String>) {
        let (mut refs, mut notes) = (Vec::new(), Vec::new());
        for save in job.effects.saves() {
            let made = job.refs.iter().find(|update| update.is_created() && update.change.name == save.into);
            let Some(snapshot) = made.and_then(|update| update.change.after.as_ref()) else { continue };
            if !save.is_in_worktree(self, snapshot).await {
                let (holders, note) = save.keep(self, &job.effects).await;
                refs.extend(holders);
                notes.push(note);
            }
        }
        (refs, notes)
    }
}

fn note_of_new_refs(job: &Job<'_>) -> Option<String> {
    let created = job.refs.iter().filter(|update| update.is_created());
    let names: Vec<&str> = created.map(|update| &*update.change.name).collect();
    (!names.is_empty()).then(|| format!("Its work is kept in {}.", names.join(", ")))
}
