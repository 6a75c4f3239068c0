//! The opposite of every step. An undo is a program of these, so it runs, fails and is undone like any other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;
use crate::model::{CheckedOut, FileEdit, Group, RefChange, Reversal, Step};
use crate::table::Table;

const HEADS: &str = "refs/heads/";
/// The key under which the edit that set a plan file aside is noted. A write-back's edit has its plan's id.
pub(crate) const SET_ASIDE: &str = "set aside";

/// What a command's steps replace, and do not name themselves.
#[derive(Default, Serialize, Deserialize, FromJson)]
pub(crate) struct Before {
    pub operation: String,
    /// By id; `None` for a plan that had no record.
    pub records: BTreeMap<String, Option<String>>,
    /// By the worktree's path.
    pub positions: BTreeMap<String, CheckedOut>,
    /// By branch.
    pub settings: BTreeMap<String, Vec<(String, String)>>,
}

/// What came of a group's steps.
pub(crate) struct Done<'a> {
    pub group: &'a Group,
    pub refs: Vec<RefChange>,
    pub remote_refs: Vec<RefChange>,
}

/// `edits` are what the command did to plan files. The records are left to the caller.
pub(crate) fn way_back(done: &Done<'_>, before: &Before, edits: &Table<String, FileEdit>) -> Reversal {
    let Group { plan, steps, audit } = done.group;
    let (plan_id, event) =
        audit.last().map(|entry| (entry.plan_id.clone(), entry.event.clone())).unwrap_or_default();
    let mut way = Reversal { plan: plan.clone(), plan_id, event, ..Reversal::default() };
    for step in steps.iter().rev() {
        let opposite = opposite(step, steps, before, edits, &mut way);
        way.steps.extend(opposite);
    }
    // The changes of refs that an undo leaves alone. A snapshot whose files are not given back may be all
    // that holds them, and the refs of a worktree in the trash last just as long as it is there.
    let stays = |name: &String| {
        if steps.iter().any(|step| matches!(step, Step::RestoreWorktree(_) | Step::EmptyTrash { .. })) {
            return true;
        }
        let is_saved = |step: &Step| matches!(step, Step::SaveWork { into, .. } if into == name);
        let is_taken_away = |step: &Step| {
            matches!(step, Step::TrashWorktree(_))
                || matches!(step, Step::LeaveBranch { saved: Some(saved), .. } if saved == name)
        };
        steps.iter().any(is_saved) && !steps.iter().any(is_taken_away)
    };
    way.steps.extend(done.refs.iter().filter(|change| !stays(&change.name)).filter_map(of_ref));
    if let Some(remote) = steps.iter().find_map(Step::remote) {
        way.steps.extend(done.remote_refs.iter().filter_map(|change| of_remote_ref(remote, change)));
    }
    way
}

fn opposite(
    step: &Step,
    all: &[Step],
    before: &Before,
    edits: &Table<String, FileEdit>,
    way: &mut Reversal,
) -> Option<Step> {
    let mut left_at = |worktree: &String, position| {
        // The steps are visited last first, so the first position that is noted is the worktree's final one.
        if way.positions.iter().all(|(path, _)| path != worktree) {
            way.positions.push((worktree.clone(), position));
        }
    };
    let lasting = match step {
        Step::LeaveBranch { worktree, branch, saved, to, detached } => {
            left_at(
                worktree,
                if *detached { CheckedOut::Detached(to.clone()) } else { CheckedOut::Branch(to.clone()) },
            );
            return Some(Step::EnterBranch {
                worktree: worktree.clone(),
                branch: branch.clone(),
                saved: saved.clone(),
            });
        }
        Step::EnterBranch { worktree, branch, saved } => {
            let (to, detached) = match before.positions.get(worktree)? {
                CheckedOut::Branch(from) if from == branch => return None,
                CheckedOut::Branch(from) => (from.clone(), false),
                CheckedOut::Detached(from) => (from.clone(), true),
            };
            left_at(worktree, CheckedOut::Branch(branch.clone()));
            let (worktree, branch, saved) = (worktree.clone(), branch.clone(), saved.clone());
            return Some(Step::LeaveBranch { worktree, branch, saved, to, detached });
        }
        // Worktrees are moved before branches are, and a branch does not move under another worktree.
        Step::Detach { worktree, .. } if all.iter().any(|step| matches!(step, Step::MoveBranch { .. })) => {
            format!("The worktree {worktree} stays detached.")
        }
        Step::Detach { worktree, branch, head } => {
            left_at(worktree, CheckedOut::Detached(head.clone()));
            return Some(Step::Attach {
                worktree: worktree.clone(),
                branch: branch.clone(),
                head: head.clone(),
            });
        }
        Step::Attach { worktree, branch, head } => {
            left_at(worktree, CheckedOut::Branch(branch.clone()));
            return Some(Step::Detach {
                worktree: worktree.clone(),
                branch: branch.clone(),
                head: head.clone(),
            });
        }
        Step::SetAsideFile { .. } => return Some(Step::EditFile(edits.get(SET_ASIDE)?.reversed())),
        Step::WriteBack { id, .. } => return Some(Step::EditFile(edits.get(id)?.reversed())),
        Step::EditFile(edit) => return Some(Step::EditFile(edit.reversed())),
        Step::Trash { from, to } => return Some(Step::TakeFromTrash { from: to.clone(), to: from.clone() }),
        Step::TakeFromTrash { from, to } => return Some(Step::Trash { from: to.clone(), to: from.clone() }),
        Step::TrashWorktree(worktree) => return Some(Step::RestoreWorktree(worktree.clone())),
        // Only a cleanup finds out whether it is in use, and what it holds by now.
        Step::RestoreWorktree(worktree) => {
            format!("The worktree {} stays. `planward cleanup --worktrees` puts it away.", worktree.path)
        }
        Step::ForgetSettings { branch } => {
            let settings = before.settings.get(branch)?.clone();
            return Some(Step::RestoreSettings { branch: branch.clone(), settings });
        }
        Step::RestoreSettings { branch, .. } => return Some(Step::ForgetSettings { branch: branch.clone() }),
        // What is shared is only ever added to: an undo says the earlier thing again, as of its own time.
        Step::SharePlan { required: true, .. } | Step::ShareAudit { .. } => return Some(step.clone()),
        Step::SharePlan { remote, .. } => {
            format!("What other clones were told of plan {} stays on {remote}.", way.plan)
        }
        Step::Stash { saved, .. } => format!("The stash entry stays, and so does {saved}."),
        Step::EmptyTrash { entry } => format!("{entry} was removed from the trash for good."),
        Step::ForgetAttempts { .. } => {
            format!("The kept attempts of plan {} were deleted for good.", way.plan)
        }
        Step::WriteAnalysis { .. } => "The breaker's analysis stays in STATE.md.".into(),
        // These changed refs or records, whose old and new values say more than the steps do.
        Step::CreateTag { .. }
        | Step::CreateRef { .. }
        | Step::SaveWork { .. }
        | Step::MoveBranch { .. }
        | Step::DeleteRef { .. }
        | Step::PushTag { .. }
        | Step::CreateRemoteRef { .. }
        | Step::DeleteRemoteRef { .. }
        | Step::SaveRecord { .. }
        | Step::RemoveRecord { .. } => return None,
        // Only a run has these, and a run is not taken back.
        Step::Commit { .. }
        | Step::AddWorktree { .. }
        | Step::RemoveWorktree { .. }
        | Step::ResetBranch { .. }
        | Step::ReplaceFile { .. }
        | Step::PushBranch { .. }
        | Step::SaveLeftovers { .. }
        | Step::SaveRun { .. } => {
            return None;
        }
    };
    way.lasting.push(lasting);
    None
}

fn of_ref(change: &RefChange) -> Option<Step> {
    let RefChange { name, before, after } = change.clone();
    Some(match (before, after) {
        (None, Some(expected)) => Step::DeleteRef { name, expected },
        (Some(object), None) => Step::CreateRef { name, object },
        (before, after) => {
            Step::MoveBranch { branch: name.strip_prefix(HEADS)?.into(), from: after?, to: before? }
        }
    })
}

fn of_remote_ref(remote: &str, change: &RefChange) -> Option<Step> {
    let (remote, RefChange { name, before, after }) = (remote.into(), change.clone());
    Some(match before {
        None => Step::DeleteRemoteRef { remote, name, expected: after? },
        Some(object) => Step::CreateRemoteRef { remote, name, object },
    })
}
