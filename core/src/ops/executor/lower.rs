//! From steps, which are the public and stored form of a program, to effects.
//!
//! This is the one place where the executor looks at a `Step`. The match has no catch-all arm, so a new
//! kind of step does not compile until it is given an effect.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::effects::commit::Commit;
use super::effects::detach::{Attach, Detach};
use super::effects::edit_file::EditFile;
use super::effects::enter_branch::EnterBranch;
use super::effects::forget_attempts::ForgetAttempts;
use super::effects::leave_branch::LeaveBranch;
use super::effects::local_ref::LocalRef;
use super::effects::move_branch::MoveBranch;
use super::effects::own_worktree::{AddWorktree, RemoveWorktree};
use super::effects::push_branch::PushBranch;
use super::effects::record::Record;
use super::effects::remote_ref::RemoteRef;
use super::effects::replace_file::ReplaceFile;
use super::effects::save_work::{Omit, SaveWork};
use super::effects::set_aside::SetAside;
use super::effects::settings::RestoreSettings;
use super::effects::share::Share;
use super::effects::stash::Stash;
use super::effects::tag::Tag;
use super::effects::trash::{EmptyTrash, TakeFromTrash, Trash};
use super::effects::whole_worktree::{RestoreWorktree, TrashWorktree};
use super::effects::write_analysis::WriteAnalysis;
use super::effects::write_back::WriteBack;
use super::effects::{AnyFinish, AnyMove, AnyUnlocked};
use crate::git::checkout::Target;
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::model::{Committed, Group, Step};

/// A group's effects, by stage. Within a stage they keep the order of their steps.
#[derive(Default)]
pub(super) struct Effects<'a> {
    pub unlocked: Vec<AnyUnlocked<'a>>,
    pub remote_refs: Vec<RemoteRef<'a>>,
    /// New refs are made before the moves. Others are changed or deleted after them.
    pub refs: Vec<LocalRef<'a>>,
    pub moves: Vec<AnyMove<'a>>,
    /// The branch and the path of each worktree that goes to the trash.
    pub freed_branches: Vec<(&'a str, &'a str)>,
    pub shares: Vec<Share<'a>>,
    pub records: Vec<Record<'a>>,
    pub forgotten_settings: Vec<&'a str>,
    pub finishes: Vec<AnyFinish<'a>>,
    /// The remote that any of them changes.
    pub remote: Option<&'a str>,
}

pub(super) fn lower(group: &Group) -> Effects<'_> {
    let mut effects = Effects { remote: group.steps.iter().find_map(Step::remote), ..Effects::default() };
    group.steps.iter().for_each(|step| effects.add(&group.plan, step));
    effects
}

impl<'a> Effects<'a> {
    /// Whether git would answer as before, unless a write-back finds something to write.
    pub(super) fn only_saves_records(&self) -> bool {
        let Self { unlocked, remote_refs, refs, moves, shares, forgotten_settings, finishes, .. } = self;
        unlocked.is_empty()
            && remote_refs.is_empty()
            && refs.is_empty()
            && moves.is_empty()
            && shares.is_empty()
            && forgotten_settings.is_empty()
            && finishes.iter().all(|finish| matches!(finish, AnyFinish::WriteBack(_)))
    }

    fn add(&mut self, plan: &'a str, step: &'a Step) {
        let (name, id) = (|name: &String| RefName::new(name), |object: &String| ObjectId::new(object));
        match step {
            Step::Commit { worktree, branch, message, paths, only } => self
                .unlocked
                .push(Commit { plan, worktree, branch, message, taken: Committed::new(paths, *only) }.into()),
            Step::PushBranch { remote, branch } => self.unlocked.push(PushBranch { remote, branch }.into()),

            Step::PushTag { remote: _, tag, name: there } => {
                self.remote_refs.push(RemoteRef::Tag { tag, name: name(there) })
            }
            Step::CreateRemoteRef { remote: _, name: there, object } => {
                self.remote_refs.push(RemoteRef::Update(RefUpdate::create(name(there), id(object))))
            }
            Step::DeleteRemoteRef { remote: _, name: there, expected } => {
                self.remote_refs.push(RemoteRef::Update(RefUpdate::delete(name(there), id(expected))))
            }

            Step::CreateTag { tag, commit, message, refs } => {
                let refs = refs.iter().map(name).collect();
                self.refs.push(LocalRef::Tag(Tag { name: tag, commit: id(commit), message, refs }))
            }
            Step::CreateRef { name: here, object } => {
                self.refs.push(LocalRef::Update(RefUpdate::create(name(here), id(object))))
            }
            Step::DeleteRef { name: here, expected } => {
                self.refs.push(LocalRef::Update(RefUpdate::delete(name(here), id(expected))))
            }
            Step::ResetBranch { branch, from, to } => {
                let update = RefUpdate {
                    name: RefName::of_branch(branch),
                    before: Some(id(from)),
                    after: Some(id(to)),
                };
                self.refs.push(LocalRef::Update(update))
            }
            Step::SaveWork { worktree, head, into, except } => {
                let save =
                    SaveWork { worktree, head: id(head), into: name(into), omit: Omit::Untracked(except) };
                self.refs.push(LocalRef::Work(save))
            }
            Step::SaveLeftovers { worktree, head, into, keep } => {
                let save = SaveWork { worktree, head: id(head), into: name(into), omit: Omit::Changes(keep) };
                self.refs.push(LocalRef::Work(save))
            }

            Step::LeaveBranch { worktree, branch, saved, to, detached } => {
                let to =
                    if *detached { Target::Commit(id(to)) } else { Target::Branch(RefName::of_branch(to)) };
                let (branch, saved) = (RefName::of_branch(branch), saved.as_ref().map(name));
                self.moves.push(LeaveBranch { worktree, branch, saved, to }.into())
            }
            Step::EnterBranch { worktree, branch, saved } => {
                let (branch, saved) = (RefName::of_branch(branch), saved.as_ref().map(name));
                self.moves.push(EnterBranch { worktree, branch, saved }.into())
            }
            Step::MoveBranch { branch, from, to } => {
                let effect = MoveBranch { name: branch, from: id(from), to: id(to) };
                self.refs.push(LocalRef::Update(effect.update()));
                self.moves.push(effect.into())
            }
            Step::Detach { worktree, branch, head } => {
                self.moves.push(Detach { worktree, branch, head: id(head) }.into())
            }
            Step::Attach { worktree, branch, head } => {
                self.moves.push(Attach(Detach { worktree, branch, head: id(head) }).into())
            }
            Step::EditFile(edit) => self.moves.push(EditFile(edit).into()),
            Step::SetAsideFile { worktree, path, contents } => {
                self.moves.push(SetAside { worktree, path: path.as_str().into(), contents }.into())
            }
            Step::AddWorktree { path, branch, from, files, overwrite } => {
                self.moves.push(AddWorktree { path, branch, from, files, overwrite: *overwrite }.into())
            }
            Step::Trash { from, to } => self.moves.push(Trash { place: from, entry: to }.into()),
            Step::TakeFromTrash { from, to } => {
                self.moves.push(TakeFromTrash(Trash { place: to, entry: from }).into())
            }
            Step::TrashWorktree(worktree) => {
                self.freed_branches
                    .extend(worktree.branch.as_deref().map(|branch| (branch, &*worktree.path)));
                self.moves.push(TrashWorktree(worktree).into())
            }
            Step::RestoreWorktree(worktree) => self.moves.push(RestoreWorktree(worktree).into()),
            Step::EmptyTrash { entry } => self.moves.push(EmptyTrash { entry }.into()),

            Step::SharePlan { remote: _, branch, facts, required } => {
                self.shares.push(Share::Plan { branch, facts, is_required: *required })
            }
            Step::ShareAudit { remote: _ } => self.shares.push(Share::Audit),

            Step::SaveRecord { id, record } => self.records.push(Record::Plan { id, record }),
            Step::RemoveRecord { id } => self.records.push(Record::Removed { id }),
            Step::SaveRun { id, state, lease, wake } => {
                self.records.push(Record::Run { id, state, lease: lease.as_deref(), wake: *wake })
            }

            Step::ForgetSettings { branch } => self.forgotten_settings.push(branch),
            Step::RestoreSettings { branch, settings } => {
                self.finishes.push(RestoreSettings { branch, settings }.into())
            }
            Step::Stash { saved, message } => {
                self.finishes.push(Stash { saved: name(saved), message }.into())
            }
            Step::ReplaceFile { path, object, expected, copy } => {
                self.finishes.push(ReplaceFile { path, object, expected: expected.as_deref(), copy }.into())
            }
            Step::RemoveWorktree { path } => self.finishes.push(RemoveWorktree { path }.into()),
            Step::ForgetAttempts { id } => self.finishes.push(ForgetAttempts { id }.into()),
            Step::WriteAnalysis { id, worktree } => self.finishes.push(WriteAnalysis { id, worktree }.into()),
            Step::WriteBack { id, worktree, dispensable } => {
                self.finishes.push(WriteBack { id, worktree, is_dispensable: *dispensable }.into())
            }
        }
    }

    /// Whether any of them makes a commit or a tag.
    pub(super) fn needs_identity(&self) -> bool {
        self.tags().next().is_some()
            || self.saves().next().is_some()
            || !self.unlocked.is_empty()
            || !self.shares.is_empty()
    }

    pub(super) fn tags(&self) -> impl Iterator<Item = &Tag<'a>> {
        self.refs.iter().filter_map(|effect| if let LocalRef::Tag(tag) = effect { Some(tag) } else { None })
    }

    pub(super) fn saves(&self) -> impl Iterator<Item = &SaveWork<'a>> {
        self.refs
            .iter()
            .filter_map(|effect| if let LocalRef::Work(save) = effect { Some(save) } else { None })
    }
}
