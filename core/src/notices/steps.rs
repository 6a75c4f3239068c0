//! A program's steps in words, for a dry run.

use std::fmt;

use crate::model::Step;

const SHORT_ID: usize = 8;

/// What the step does, as a phrase that follows "this would".
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CreateTag { tag, commit, .. } => write!(out, "tag commit {} as {tag}", short(commit)),
            Self::CreateRef { name, object } => write!(out, "make {} at {}", named(name), short(object)),
            Self::SaveWork { worktree, into, .. } => {
                write!(out, "save the uncommitted work in {worktree} to {into}")
            }
            Self::LeaveBranch { worktree, branch, to, detached, .. } => {
                let how = if *detached { ", detached" } else { "" };
                write!(out, "switch {worktree} from {} to {}{how}", named(branch), named(to))
            }
            Self::Detach { worktree, branch, .. } => {
                write!(out, "detach {worktree} from {}, and leave its files", named(branch))
            }
            Self::EnterBranch { worktree, branch, saved } => {
                let work = if saved.is_some() { ", and give back its uncommitted work" } else { "" };
                write!(out, "check out {} in {worktree}{work}", named(branch))
            }
            Self::MoveBranch { branch, from, to } => {
                write!(out, "move branch {branch} from {} to {}", short(from), short(to))
            }
            Self::DeleteRef { name, expected } => {
                write!(out, "delete {} (at {})", named(name), short(expected))
            }
            Self::PushTag { remote, name, .. } => write!(out, "push {} to {remote}", named(name)),
            Self::DeleteRemoteRef { remote, name, expected } => {
                write!(out, "delete {} on {remote} (at {})", named(name), short(expected))
            }
            Self::SharePlan { remote, .. } => {
                write!(out, "share the plan's pin and notices through {remote}")
            }
            Self::ShareAudit { remote } => write!(out, "add this to the log on {remote}"),
            Self::ForgetSettings { branch } => write!(out, "remove the git settings of {}", named(branch)),
            Self::RestoreSettings { branch, .. } => {
                write!(out, "restore the git settings of {}", named(branch))
            }
            Self::SetAsideFile { path, .. } => write!(out, "take planward's own marks out of {path}"),
            Self::Stash { saved, .. } => write!(out, "add {saved} to the stash"),
            Self::Trash { from, .. } => write!(out, "move {from} to the trash"),
            Self::TrashWorktree(worktree) => write!(out, "move the worktree {} to the trash", worktree.path),
            Self::RestoreWorktree(worktree) => {
                write!(out, "bring the worktree {} back from the trash", worktree.path)
            }
            Self::EmptyTrash { entry } => write!(out, "remove {entry} from the trash"),
            Self::Commit { worktree, branch, .. } => write!(out, "commit changes in {worktree} to {branch}"),
            Self::ResetBranch { branch, to, .. } => {
                write!(out, "put branch {branch} back on {}, and leave its files", short(to))
            }
            Self::ReplaceFile { path, copy, .. } => {
                write!(out, "replace {path}, and keep what it has in {copy}")
            }
            Self::PushBranch { remote, branch } => write!(out, "push {branch} to {remote}"),
            Self::SaveLeftovers { worktree, into, .. } => {
                write!(out, "save the agent's work in {worktree} to {into}")
            }
            Self::AddWorktree { path, branch, .. } => write!(out, "make the worktree {path}, on {branch}"),
            Self::RemoveWorktree { path } => write!(out, "remove the clean worktree {path}"),
            Self::ForgetAttempts { .. } => write!(out, "delete the plan's kept attempts"),
            Self::Attach { worktree, branch, .. } => write!(out, "put {worktree} back on {}", named(branch)),
            Self::CreateRemoteRef { remote, name, object } => {
                write!(out, "make {} on {remote} at {}", named(name), short(object))
            }
            Self::TakeFromTrash { to, .. } => write!(out, "take {to} out of the trash"),
            Self::EditFile(edit) => write!(out, "put the marks in {} back as they were", edit.path),
            Self::RemoveRecord { .. } => write!(out, "remove the plan's record"),
            Self::SaveRun { .. } => write!(out, "save the run's state"),
            Self::WriteAnalysis { .. } => write!(out, "write the breaker's analysis into STATE.md"),
            Self::SaveRecord { .. } => write!(out, "save the plan's record"),
            Self::WriteBack { worktree, .. } => write!(out, "update the plan file in {worktree}"),
        }
    }
}

/// A ref as a person would call it.
fn named(name: &str) -> String {
    let kinds = [("refs/heads/", "branch"), ("refs/tags/", "tag")];
    let known =
        kinds.iter().find_map(|(prefix, kind)| Some(format!("{kind} {}", name.strip_prefix(prefix)?)));
    known.unwrap_or_else(|| name.into())
}

fn short(id: &str) -> &str {
    id.get(..SHORT_ID).unwrap_or(id)
}
