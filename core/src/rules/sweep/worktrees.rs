//! When a linked worktree is put away: when its branch would be archived. Nobody is warned of one.

use super::when_to_archive::Case;
use super::{Hold, Obstacles};
use crate::model::{
    CleanupAction, CleanupItem, CleanupKind, MergeState, PlanFacts, Policy, SweepOptions, Timestamp,
};

/// Programs that lock a worktree while they work in it.
const AGENTS: [&str; 6] = ["claude", "codex", "copilot", "cursor", "gemini", "opencode"];

pub(crate) struct WorktreeFacts<'a> {
    pub path: &'a str,
    /// Of its branch and its plan, if it has those, with the worktree's own activity.
    pub work: PlanFacts,
    pub has_changes: bool,
    pub is_missing: bool,
}

pub(crate) fn judge(
    policy: &Policy,
    options: SweepOptions,
    facts: &WorktreeFacts<'_>,
    obstacles: &Obstacles,
    now: Timestamp,
) -> (CleanupItem, Option<Hold>) {
    let merge_state = match facts.work.merge_state {
        MergeState::Empty if facts.has_changes => MergeState::Unmerged,
        state => state,
    };
    // A plan without a branch is exempt, so a detached worktree is judged as on `HEAD`, which no branch is
    // called.
    let branch = facts.work.branch.clone().or_else(|| Some("HEAD".into()));
    let work = PlanFacts { merge_state, branch, ..facts.work.clone() };
    let case = Case::new(policy, options, &work, obstacles, now);
    let notes =
        [(facts.has_changes, " It has uncommitted work."), (facts.is_missing, " Its folder is gone.")];
    let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
    let decided = case.decide().and_then(|(action, reason)| match action {
        CleanupAction::Archive => Ok((CleanupAction::Trash, reason)),
        _ if case.exemption().is_some() => Ok((CleanupAction::None, reason)),
        _ if case.is_due() => {
            let cause = format!("{}, but nobody was warned", case.standing());
            Err(Hold::new(cause, "Put it away without --require-warning."))
        }
        _ if case.archive_at() <= now => Ok((CleanupAction::None, reason)),
        _ => Ok((
            CleanupAction::None,
            format!("{}; put away from {}.", case.standing(), case.archive_at().date()),
        )),
    });
    let (action, reason) = decided.clone().unwrap_or_else(|hold| (CleanupAction::Hold, hold.in_words()));
    let item = CleanupItem {
        kind: CleanupKind::Worktree,
        plan: facts.path.rsplit('/').next().unwrap_or(facts.path).into(),
        branch: facts.work.branch.clone(),
        merged: merge_state.is_merged(),
        action,
        reason: reason + &notes,
        merge_state: Some(merge_state),
        idle_days: Some(now.days_since(work.last_activity_at)),
        commit: work.commit.clone(),
        path: Some(facts.path.into()),
        ..CleanupItem::default()
    };
    (item, decided.err())
}

/// The process that a lock names, if an agent made it: `claude session fix (pid 4711 start 98)`.
pub(crate) fn agent_process(lock_reason: &str) -> Option<u32> {
    let program = lock_reason.split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
    if !AGENTS.contains(&program) {
        return None;
    }
    let details = lock_reason.trim_end().strip_suffix(')')?.rsplit_once("(pid ")?.1;
    details.split([' ', ',']).next()?.parse().ok().filter(|pid| *pid > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_agent_s_own_lock_names_a_process() {
        assert_eq!(agent_process("claude session fix (pid 47 start 98)"), Some(47));
        assert_eq!(agent_process("claude agent agent-a1 (pid 47)\n"), Some(47));
        for by_a_person in
            ["", "on the USB disk", "keep for claude (pid 47)", "claude broke this", "claude (pid 47), keep"]
        {
            assert_eq!(agent_process(by_a_person), None, "{by_a_person}");
        }
    }
}
