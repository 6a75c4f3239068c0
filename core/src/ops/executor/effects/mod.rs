//! One file for each kind of effect, with how it is applied, found after a kill, and reverted.
//!
//! Refs, here and on the remote, change in batches, and are found and reverted by their values. Every other
//! effect implements one of the traits below, and is named in that trait's list at the end of this file.

pub(super) mod commit;
pub(super) mod detach;
pub(super) mod edit_file;
pub(super) mod enter_branch;
pub(super) mod forget_attempts;
pub(super) mod leave_branch;
pub(super) mod local_ref;
pub(super) mod move_branch;
pub(super) mod own_worktree;
pub(super) mod push_branch;
pub(super) mod record;
pub(super) mod remote_ref;
pub(super) mod replace_file;
pub(super) mod save_work;
pub(super) mod set_aside;
pub(super) mod settings;
pub(super) mod share;
pub(super) mod stash;
pub(super) mod tag;
pub(super) mod trash;
pub(super) mod whole_worktree;
pub(super) mod write_analysis;
pub(super) mod write_back;

use self::local_ref::Update;
use super::hooks::Hook;
use super::{Executor, Later, interrupted};
use crate::git::checkout::Position;
use crate::git::ids::{ObjectId, RefName};
use crate::git::snapshot::Snapshot;
use crate::model::Result;

/// Runs the user's hooks, so it comes first, without the lock and before the journal is written. It must
/// leave nothing to mend if it is killed.
trait Unlocked {
    async fn apply(&self, executor: &Executor<'_>) -> Result<()>;
}

/// Changes a worktree, after the new refs are made and before any is deleted.
trait Move {
    /// An error may leave any part of it done.
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()>;

    /// How far a killed command got.
    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress>;

    /// Finishes what is part done. Unless an effect knows how, the group is rolled back.
    async fn resume(&self, _: &mut Scope<'_>) -> Result<()> {
        Err(interrupted("the worktree's files were all changed"))
    }

    /// Takes back whatever is done, which may be nothing. An error says what is left, and its hint how to
    /// mend that. In a replay, a person may have worked there since.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()>;
}

/// Follows the records, when the group can no longer be rolled back. A replay simply applies it again, and
/// a failure is only a warning.
trait Finish {
    /// How that warning begins.
    const FAILURE: &'static str;

    async fn apply(&self, executor: &Executor<'_>) -> Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    NotBegun,
    PartDone,
    Done,
}

/// What one move has to work with: the executor, and its own group's part of the job.
pub(super) struct Scope<'s> {
    executor: &'s Executor<'s>,
    /// The positions of the group in the program, and of the move in the group.
    pub place: (usize, usize),
    pub refs: &'s mut [Update],
    pub later: &'s mut Later,
}

impl<'s> std::ops::Deref for Scope<'s> {
    type Target = Executor<'s>;

    fn deref(&self) -> &Executor<'s> {
        self.executor
    }
}

impl<'s> Scope<'s> {
    pub(super) fn new(
        executor: &'s Executor<'s>,
        place: (usize, usize),
        refs: &'s mut [Update],
        later: &'s mut Later,
    ) -> Self {
        Self { executor, place, refs, later }
    }

    /// What a ref holds that this group made, or that was there before.
    fn object(&self, name: &RefName) -> Option<ObjectId> {
        let made = self.refs.iter().filter(|update| update.change.name == *name);
        let made = made.filter_map(|update| update.change.after.clone()).next();
        made.or_else(|| Some(ObjectId::new(&self.session.refs.get(name)?.object)))
    }

    async fn snapshot(&self, name: Option<&RefName>) -> Result<Option<Snapshot>> {
        let Some(id) = name.and_then(|name| self.object(name)) else { return Ok(None) };
        Snapshot::read(&self.repository, &id).await.map(Some)
    }

    /// Whether HEAD is on the commit of saved work, where an earlier planward put it while it changed
    /// branches.
    fn is_on_snapshot(&self, saved: Option<&RefName>, now: &Position) -> bool {
        saved.and_then(|name| self.object(name)).is_some_and(|id| *now == Position::detached(id))
    }

    /// Has the user's hook run once the command is done, if there is one.
    async fn run_later(&mut self, worktree: &str, hook: &'static str, args: &[&str]) -> Result<()> {
        let hook = Hook::find(self, worktree, hook, args).await?;
        self.later.hooks.extend(hook);
        Ok(())
    }

    /// Says whether the group's change of a ref is made, for a move that makes it itself.
    fn set_done(&mut self, name: &RefName, is_done: bool) {
        self.refs.iter_mut().filter(|it| it.change.name == *name).for_each(|it| it.is_done = is_done);
    }
}

/// An enum of the effects that implement one trait, since a trait with `async fn` has no trait objects.
macro_rules! any {
    ($any:ident: $($module:ident::$effect:ident),* $(,)?) => {
        pub(super) enum $any<'a> {
            $($effect($module::$effect<'a>)),*
        }

        $(impl<'a> From<$module::$effect<'a>> for $any<'a> {
            fn from(effect: $module::$effect<'a>) -> Self {
                Self::$effect(effect)
            }
        })*
    };
}

macro_rules! unlocked {
    ($($module:ident::$effect:ident),* $(,)?) => {
        any!(AnyUnlocked: $($module::$effect),*);

        impl AnyUnlocked<'_> {
            pub(super) async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
                match self { $(Self::$effect(effect) => effect.apply(executor).await),* }
            }
        }
    };
}

macro_rules! moves {
    ($($module:ident::$effect:ident),* $(,)?) => {
        any!(AnyMove: $($module::$effect),*);

        // Boxed, so that a command's own future stays small.
        impl AnyMove<'_> {
            pub(super) async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
                match self { $(Self::$effect(effect) => Box::pin(effect.apply(scope)).await),* }
            }

            pub(super) async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
                match self { $(Self::$effect(effect) => Box::pin(effect.find(scope)).await),* }
            }

            pub(super) async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
                match self { $(Self::$effect(effect) => Box::pin(effect.resume(scope)).await),* }
            }

            pub(super) async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
                match self { $(Self::$effect(effect) => Box::pin(effect.revert(scope)).await),* }
            }
        }
    };
}

macro_rules! finishes {
    ($($module:ident::$effect:ident),* $(,)?) => {
        any!(AnyFinish: $($module::$effect),*);

        impl AnyFinish<'_> {
            /// Returns a warning if it fails.
            pub(super) async fn apply(&self, executor: &Executor<'_>) -> Option<String> {
                let (what, result) = match self {
                    $(Self::$effect(effect) => ($module::$effect::FAILURE, effect.apply(executor).await)),*
                };
                result.err().map(|error| format!("{what}: {error}."))
            }
        }
    };
}

unlocked! {
    commit::Commit,
    push_branch::PushBranch,
}

moves! {
    detach::Attach,
    detach::Detach,
    edit_file::EditFile,
    enter_branch::EnterBranch,
    leave_branch::LeaveBranch,
    move_branch::MoveBranch,
    own_worktree::AddWorktree,
    set_aside::SetAside,
    trash::EmptyTrash,
    trash::TakeFromTrash,
    trash::Trash,
    whole_worktree::RestoreWorktree,
    whole_worktree::TrashWorktree,
}

finishes! {
    replace_file::ReplaceFile,
    forget_attempts::ForgetAttempts,
    own_worktree::RemoveWorktree,
    settings::RestoreSettings,
    stash::Stash,
    write_analysis::WriteAnalysis,
    write_back::WriteBack,
}
