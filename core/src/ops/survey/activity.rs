//! When each plan was last worked on: its commits, its reflog and its uncommitted edits.

use super::Known;
use crate::git::refs::tracking;
use crate::git::{changes, reflog};
use crate::host::Path;
use crate::model::{Result, Timestamp};
use crate::ops::Session;
use crate::rules::idle;

pub(super) async fn observe(session: &Session<'_>, plans: &mut [Known]) -> Result<()> {
    let branches: Vec<&str> = plans.iter().filter_map(branch_of).collect();
    let mut reflogs = reflog::last_entries(session.repository, &branches).await?.into_iter();
    for known in plans {
        let mut active_at = None;
        if let Some(branch) = branch_of(known) {
            let commits =
                [session.refs.branch(branch), session.refs.get(&tracking(&session.policy.remote, branch))];
            active_at =
                commits.into_iter().flatten().map(|tip| tip.dated).chain(reflogs.next().flatten()).max();
            if let Some(worktree) = session.worktree_on(branch) {
                match last_edit(session, known, &worktree.path).await {
                    Ok(edited_at) => active_at = active_at.max(edited_at),
                    Err(error) => known.problem = Some(error),
                }
            }
        }
        if let Some(time) = active_at.filter(|time| *time > session.now.plus_seconds(CLOCK_SLACK_SECONDS)) {
            known
                .warnings
                .push(format!("Plan {} has activity dated {time}, which counts as now.", known.plan.name));
        }
        if known.recorded_state.is_none() {
            known.plan.state_changed_at = active_at.unwrap_or(known.plan.last_activity_at).min(session.now);
        }
        idle::observe(&mut known.plan, &session.policy, active_at, session.now);
    }
    Ok(())
}

/// The clock was read before the repository was, and someone may have worked in between.
const CLOCK_SLACK_SECONDS: i64 = 60;

fn branch_of(known: &Known) -> Option<&str> {
    known.tip.as_ref().and(known.plan.git_branch.as_deref())
}

async fn last_edit(session: &Session<'_>, known: &Known, worktree: &str) -> Result<Option<Timestamp>> {
    let written_back =
        known.plan.plan_file.as_ref().filter(|_| known.file.as_ref().is_some_and(|file| file.is_ours));
    let changes = changes::read(session.repository, worktree).await?;
    let edited =
        changes.iter().filter(|change| written_back.is_none_or(|file| change.path.0 != file.path.as_bytes()));
    let files =
        session.host().stat(edited.map(|change| Path::from(worktree).join(&change.path)).collect()).await?;
    Ok(files.into_iter().flatten().map(|file| file.modified_at).max())
}
