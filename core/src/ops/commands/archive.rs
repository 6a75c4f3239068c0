//! Turning a branch into an archive or a backup.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::names;
use crate::formats::tag_message::{self, Contents};
use crate::git::config::{self, BranchSettings};
use crate::git::refs::{self, ANCHORS, ARCHIVE_TAGS, BACKUPS, SAVED_WORK};
use crate::git::worktrees::Worktree;
use crate::host::side_by_side;
use crate::model::{Action, Archive, Plan, PublishArchives, Result, Step};
use crate::ops::leave_branch::{self, Onward};
use crate::ops::plan_change::PlanChange;
use crate::ops::remote::published::{self, Published, Relation, RemoteCopy};
use crate::ops::survey::{LoadedPlan, Survey};
use crate::ops::{Session, holds};
use crate::order::Gather;
use crate::rules::archive_record;

/// What all the archives of one command share.
pub(super) struct Archiver<'a> {
    session: &'a Session<'a>,
    /// In lower case, since some file systems cannot tell the cases apart.
    taken_keys: BTreeSet<String>,
    settings: BranchSettings,
    /// By branch, the remotes that have it and that planward does not change.
    other_remotes: BTreeMap<String, Vec<String>>,
    pub published: Published<'a>,
}

/// Archives the one plan that a command names, which may be the current branch's.
pub(super) async fn plan_steps(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
) -> Result<()> {
    plan_steps_towards(session, survey, change, None).await
}

pub(crate) async fn plan_steps_towards(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    onward: Option<Onward<'_>>,
) -> Result<()> {
    let Some(branch) = change.loaded.plan.git_branch.clone() else { return Ok(()) };
    let mut archiver = Archiver::new(session, &[&change.loaded]).await?;
    let key = archiver.name(change)?;
    let mut has_saved_work = false;
    for worktree in holds::users(session, &branch)? {
        if worktree.is_current {
            has_saved_work =
                leave_branch::leave(session, survey, change, worktree, &key, onward.as_ref()).await?;
        } else {
            detach(session, change, worktree)?;
        }
    }
    archiver.put_away(change, has_saved_work);
    Ok(())
}

impl<'a> Archiver<'a> {
    /// `plans` are those that may be archived: the remote is asked once for all of them.
    pub(super) async fn new(session: &'a Session<'a>, plans: &[&LoadedPlan]) -> Result<Self> {
        let others = refs::on_other_remotes(session.repository, &session.policy.remote);
        let (settings, other_remotes) = side_by_side(config::read(session.repository), others).await;
        let (settings, other_remotes) = (settings?, other_remotes?);
        let published = Published::read(session, plans, &settings).await?;
        let keys = [ARCHIVE_TAGS, ANCHORS, BACKUPS, SAVED_WORK].into_iter().flat_map(|prefix| {
            let there = published.listing.into_iter().flat_map(move |listing| listing.under(prefix));
            session.refs.under(prefix).map(|(key, _)| key).chain(there.map(|(key, _)| key))
        });
        // A ref `a/b` is in the way of a ref `a`.
        let taken_keys = keys.filter_map(|key| key.split('/').next()).map(str::to_lowercase).gather();
        Ok(Self { session, taken_keys, settings, other_remotes, published })
    }

    /// Gives the archive that the rules decided on a name that is free, here and on the remote.
    /// Fails if the remote would have to be changed, and cannot be.
    pub(super) fn name(&mut self, change: &mut PlanChange) -> Result<String> {
        let plan = &mut change.loaded.plan;
        plan.git_branch.as_deref().map(|branch| self.published.copy(branch)).transpose()?;
        let key =
            self.take_key(plan.archive.as_ref().map(|archive| archive.key.as_str()).unwrap_or_default());
        archive_record::set_key(plan, &key);
        for action in &mut change.decision.actions {
            if let (Action::ArchiveBranch { tag, .. }, Some(free)) = (action, &plan.git_archive_tag) {
                tag.clone_from(free);
            }
        }
        Ok(key)
    }

    fn take_key(&mut self, wanted: &str) -> String {
        let key = names::first_free(wanted, |key| self.taken_keys.contains(&key.to_lowercase()));
        self.taken_keys.insert(key.to_lowercase());
        key
    }

    /// The tag, or the backup, and then the deletion of the branch, here and on the remote.
    pub(super) fn put_away(&mut self, change: &mut PlanChange, has_uncommitted_work: bool) {
        let plan = &mut change.loaded.plan;
        let Some((branch, tip)) = plan.git_branch.clone().zip(change.loaded.tip.clone()) else { return };
        let key = plan.archive.as_ref().map(|info| info.key.clone()).unwrap_or_default();
        let archive =
            Archive { commit: Some(tip.clone()), has_uncommitted_work, ..archive_record::describe(plan) };
        let (session, copy) = (self.session, self.published.copy(&branch).ok().flatten());
        let remote = &session.policy.remote;
        let publishes_all = session.policy.publish.archives == PublishArchives::Always;
        let is_pushed =
            copy.is_some() || (publishes_all && self.published.listing.is_some() && !archive.backup);
        let push_to = is_pushed.then_some(remote.as_str());

        let tags = match &copy {
            None | Some(RemoteCopy { relation: Relation::Contained, .. }) => {
                tag_steps(plan, &key, archive, push_to)
            }
            // Saved work fits only the commit that it was saved on.
            Some(RemoteCopy { relation: Relation::Ahead, tip }) if !has_uncommitted_work => {
                change.outcome.push(format!("The archive has the newer commits that were on {remote}."));
                tag_steps(plan, &key, Archive { commit: Some(tip.clone()), ..archive }, push_to)
            }
            Some(RemoteCopy { tip, .. }) => {
                let other_key = self.take_key(&format!("{key}-remote"));
                let other = Archive {
                    commit: Some(tip.clone()),
                    has_uncommitted_work: false,
                    is_remote_tip: true,
                    ..archive.clone()
                };
                let tag = tag_name(&other, &other_key);
                change.outcome.push(format!("{branch} had other commits on {remote}. They are in {tag}."));
                [tag_steps(plan, &key, archive, push_to), tag_steps(plan, &other_key, other, push_to)]
                    .concat()
            }
        };
        change.steps.splice(0..0, tags);
        if let Some(RemoteCopy { tip: expected, .. }) = copy {
            change.outcome.push(format!("Pushed it to {remote}, and deleted {branch} there."));
            change.steps.push(Step::DeleteRemoteRef {
                remote: remote.clone(),
                name: refs::head(&branch),
                expected,
            });
        } else if is_pushed {
            change.outcome.push(format!("Pushed it to {remote}."));
        } else if session.context.local && published::is_linked(session, &self.settings, &branch) {
            change.loaded.warnings.push(format!("{branch} was left on the remote {remote}."));
        }
        for other in self.other_remotes.remove(&branch).unwrap_or_default() {
            change.loaded.warnings.push(format!(
                "{branch} was left on the remote {other}. planward changes only {remote}; \
                 `remote` in planward.toml names another."
            ));
        }
        if session.refs.branch(&branch).is_some() {
            change.steps.push(Step::DeleteRef { name: refs::head(&branch), expected: tip });
        }

        // The settings stay out of the tag: a tag from elsewhere must not be able to configure git.
        if let (Some(settings), Some(info)) = (self.settings.remove(&branch), &mut plan.archive) {
            info.branch_settings = settings;
            change.steps.push(Step::ForgetSettings { branch: branch.clone() });
        }
        // A tracked plan file is written only on the plan's branch, which is about to go.
        change.loaded.file.take_if(|file| file.is_committed);
    }
}

/// `archive/…`, or the full ref of a backup.
fn tag_name(archive: &Archive, key: &str) -> String {
    format!("{}{key}", if archive.backup { BACKUPS } else { archive_record::TAG_PREFIX })
}

/// Makes the tag of `archive`. Of its refs, only the first is for the remote.
fn tag_steps(plan: &Plan, key: &str, archive: Archive, push_to: Option<&str>) -> Vec<Step> {
    let (tag, commit) = (tag_name(&archive, key), archive.commit.clone().unwrap_or_default());
    let prefixes: &[&str] = if archive.backup { &[BACKUPS] } else { &[ARCHIVE_TAGS, ANCHORS] };
    let refs: Vec<String> = prefixes.iter().map(|prefix| format!("{prefix}{key}")).collect();
    let push = (push_to.zip(refs.first())).map(|(remote, name)| Step::PushTag {
        remote: remote.into(),
        tag: tag.clone(),
        name: name.clone(),
    });
    let message = tag_message::write(&Contents::new(
        Archive { tag: Some(tag.clone()), is_published: push_to.is_some(), ..archive },
        plan,
    ));
    [Step::CreateTag { tag, commit, message, refs }].into_iter().chain(push).collect()
}

/// Frees the branch from a worktree whose files stay, if that was asked for or its folder is gone.
pub(super) fn detach(session: &Session<'_>, change: &mut PlanChange, worktree: &Worktree) -> Result<()> {
    let Some(branch) = change.loaded.plan.git_branch.clone() else { return Ok(()) };
    if !session.context.detach && !worktree.is_missing {
        return Err(holds::checked_out(&branch, worktree));
    }
    change.steps.push(Step::Detach { worktree: worktree.path.clone(), branch, head: worktree.head.clone() });
    let files = if worktree.is_missing { "Its folder is gone." } else { "Its files are as they were." };
    change.outcome.push(format!("Detached the worktree {}. {files}", worktree.path));
    change.loaded.file = None;
    Ok(())
}
