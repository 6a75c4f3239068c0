//! Turning a branch into an archive or a backup, and freeing it from its worktrees.

use std::collections::BTreeSet;

use super::change::Change;
use super::survey::Survey;
use super::{Session, holds};
use crate::formats::tag_message::{self, Contents};
use crate::formats::{names, paths, policy_files};
use crate::git::changes::{self, Change as FileChange};
use crate::git::config::{self, BranchSettings};
use crate::git::refs::{self, ANCHORS, ARCHIVE_TAGS, BACKUPS, SAVED_WORK};
use crate::git::snapshot;
use crate::git::worktrees::Worktree;
use crate::model::{Action, Error, ErrorCode, Result, Step};
use crate::rules::archiving;

/// What all the archives of one command share.
pub(super) struct Archiver<'a> {
    session: &'a Session<'a>,
    /// In lower case, since some file systems cannot tell the cases apart.
    taken_keys: BTreeSet<String>,
    settings: BranchSettings,
}

/// Archives the one plan that a command names, which may be the current branch's.
pub(super) async fn realise(session: &Session<'_>, survey: &Survey, change: &mut Change) -> Result<()> {
    let branch = change.known.plan.git_branch.clone().unwrap_or_default();
    let mut archiver = Archiver::new(session).await?;
    let key = archiver.name(change);
    let mut has_saved_work = false;
    for worktree in holds::users(session, &branch)? {
        if worktree.is_current {
            has_saved_work = leave(session, survey, change, worktree, &key).await?;
        } else {
            detach(session, change, worktree)?;
        }
    }
    archiver.put_away(change, has_saved_work);
    Ok(())
}

impl<'a> Archiver<'a> {
    pub(super) async fn new(session: &'a Session<'a>) -> Result<Self> {
        let keys = [ARCHIVE_TAGS, ANCHORS, BACKUPS, SAVED_WORK]
            .into_iter()
            .flat_map(|prefix| session.refs.under(prefix));
        // A ref `a/b` is in the way of a ref `a`.
        let taken_keys = keys.filter_map(|(key, _)| key.split('/').next()).map(str::to_lowercase).collect();
        Ok(Self { session, taken_keys, settings: config::read(session.repository).await? })
    }

    /// Gives the archive that the rules decided on a name that is free.
    pub(super) fn name(&mut self, change: &mut Change) -> String {
        let plan = &mut change.known.plan;
        let wanted = plan.archive.as_ref().map(|archive| archive.key.as_str()).unwrap_or_default();
        let key = names::first_free(wanted, |key| self.taken_keys.contains(&key.to_lowercase()));
        self.taken_keys.insert(key.to_lowercase());
        archiving::set_key(plan, &key);
        for action in &mut change.decision.actions {
            if let (Action::ArchiveBranch { tag, .. }, Some(free)) = (action, &plan.git_archive_tag) {
                tag.clone_from(free);
            }
        }
        key
    }

    /// The tag, or the backup, and then the deletion of the branch.
    pub(super) fn put_away(&mut self, change: &mut Change, has_uncommitted_work: bool) {
        let plan = &mut change.known.plan;
        let Some((branch, tip)) = plan.git_branch.clone().zip(change.known.tip.clone()) else { return };
        let mut archive = archiving::describe(plan);
        let key = plan.archive.as_ref().map(|info| info.key.clone()).unwrap_or_default();
        let refs = match archive.backup {
            true => vec![format!("{BACKUPS}{key}")],
            false => vec![format!("{ARCHIVE_TAGS}{key}"), format!("{ANCHORS}{key}")],
        };
        let tag = plan.git_archive_tag.clone().unwrap_or_else(|| format!("{BACKUPS}{key}"));
        (archive.tag, archive.commit, archive.has_uncommitted_work) =
            (Some(tag.clone()), Some(tip.clone()), has_uncommitted_work);
        let message = tag_message::write(&Contents::new(archive, plan));
        change.steps.insert(0, Step::CreateTag { tag, commit: tip.clone(), message, refs });
        change.steps.push(Step::DeleteRef { name: refs::head(&branch), expected: tip });

        // The settings stay out of the tag: a tag from elsewhere must not be able to configure git.
        if let (Some(settings), Some(info)) = (self.settings.remove(&branch), &mut plan.archive) {
            info.branch_settings = settings;
            change.steps.push(Step::ForgetSettings { branch: branch.clone() });
        }
        // A tracked plan file is written only on the plan's branch, which is about to go.
        change.known.file.take_if(|file| file.is_committed);
        if self.session.refs.get(&refs::tracking(&self.session.policy.remote, &branch)).is_some() {
            change
                .known
                .warnings
                .push(format!("{branch} is still on the remote {}.", self.session.policy.remote));
        }
    }
}

/// Frees the branch from a worktree whose files stay, if that was asked for.
pub(super) fn detach(session: &Session<'_>, change: &mut Change, worktree: &Worktree) -> Result<()> {
    let branch = change.known.plan.git_branch.clone().unwrap_or_default();
    if !session.context.detach {
        return Err(holds::checked_out(&branch, worktree));
    }
    change.steps.push(Step::Detach { worktree: worktree.path.clone(), branch, head: worktree.head.clone() });
    change.outcome.push(format!("Detached the worktree {}. Its files are as they were.", worktree.path));
    change.known.file = None;
    Ok(())
}

/// Saves the current worktree's uncommitted work and moves it to the base. Returns whether there was any.
async fn leave(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut Change,
    here: &Worktree,
    key: &str,
) -> Result<bool> {
    let base = session.require_base()?;
    let changes = changes::read(session.repository, &here.path).await?;
    if let Some(FileChange { path, .. }) = changes.iter().find(|change| change.is_conflicted) {
        let message = format!("{path} has an unresolved conflict");
        return Err(Error::new(ErrorCode::Held, message, "Resolve it and `git add` it first."));
    }
    let nested = changes.iter().filter(|change| change.is_nested);
    change.known.warnings.extend(
        nested.map(|FileChange { path, .. }| {
            format!("{path} is a repository of its own, and was left in place.")
        }),
    );

    let except = not_this_plans(survey, change, &changes);
    let taken: Vec<&FileChange> = changes.iter().filter(|change| snapshot::takes(change, &except)).collect();
    let plan_file = change.known.plan.plan_file.as_ref().map(|file| file.path.as_bytes());
    change.known.file.take_if(|_| taken.iter().any(|change| Some(change.path.as_ref()) == plan_file));
    let saved = (!taken.is_empty()).then(|| format!("{SAVED_WORK}{key}"));
    if let Some(into) = saved.clone() {
        change
            .outcome
            .push(format!("Saved the uncommitted work to {into}; recovering the plan gives it back."));
        change.steps.push(Step::SaveWork {
            worktree: here.path.clone(),
            head: here.head.clone(),
            into,
            except,
        });
    }

    let detached = base.local.is_none() || session.worktrees.iter().any(|worktree| worktree.uses(&base.name));
    let to = if detached { base.tips().next().unwrap_or_default() } else { &base.name };
    change.outcome.push(format!(
        "This worktree is now {} {}.",
        if detached { "detached at" } else { "on" },
        base.name
    ));
    let branch = here.branch.clone().unwrap_or_default();
    change.steps.push(Step::LeaveBranch {
        worktree: here.path.clone(),
        branch,
        saved,
        to: to.into(),
        detached,
    });
    Ok(!taken.is_empty())
}

/// Untracked files that the repository needs whichever plan is current: settings and other plans' files.
fn not_this_plans(survey: &Survey, change: &Change, changes: &[FileChange]) -> Vec<String> {
    let others =
        survey.plans.iter().map(|known| &known.plan).filter(|plan| plan.name != change.known.plan.name);
    let own_file = change.known.plan.plan_file.as_ref().map(|file| &file.path);
    let theirs = others.flat_map(|plan| {
        let file = plan.plan_file.as_ref().map(|file| &file.path).filter(|path| Some(*path) != own_file);
        file.cloned().into_iter().chain([paths::output_folder(&plan.name)])
    });
    let own_folder = paths::output_folder(&change.known.plan.name);
    let candidates = policy_files::FILES.into_iter().map(String::from).chain(theirs);
    let is_in_use = |left: &String| {
        changes.iter().any(|change| change.is_untracked && change.path.0.starts_with(left.as_bytes()))
    };
    candidates.filter(|left| is_in_use(left) && paths::inside(left, &own_folder).is_none()).collect()
}
