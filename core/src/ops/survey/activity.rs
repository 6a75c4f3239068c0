//! When each plan was last worked on: its commits, its reflog and its uncommitted edits.

use super::LoadedPlan;
use crate::git::changes::{self, FileChange};
use crate::git::refs::tracking;
use crate::git::{reflog, snapshot};
use crate::host::{Call, Outcome, Path};
use crate::model::{Result, Timestamp};
use crate::ops::Session;
use crate::rules::idle;

/// The clock was read before the repository was, and someone may have worked in between.
const CLOCK_SLACK_SECONDS: i64 = 60;

pub(super) async fn observe(session: &Session<'_>, plans: &mut [LoadedPlan]) -> Result<()> {
    let branches: Vec<&str> = plans.iter().filter_map(branch_of).collect();
    let mut reflogs = reflog::read(session.repository, &branches).await?.into_iter();
    let worktrees = branches.iter().filter_map(|branch| session.worktree_on(branch));
    let questions =
        worktrees.map(|worktree| Call::from(changes::question(session.repository, &worktree.path)));
    let mut statuses = session.host().read(questions.collect()).await?.into_iter();

    for loaded in plans {
        let mut active_at = None;
        if let Some(branch) = branch_of(loaded) {
            let reflog = reflogs.next().unwrap_or_default();
            let commits =
                [session.refs.branch(branch), session.refs.get(&tracking(&session.policy.remote, branch))];
            active_at = commits.into_iter().flatten().map(|tip| tip.dated).chain(reflog.moved_at).max();
            if let Some(worktree) = session.worktree_on(branch)
                && let Some(status) = statuses.next()
            {
                match edits(session, loaded, &worktree.path, status).await {
                    Ok((edited_at, can_be_saved)) => {
                        active_at = active_at.max(edited_at);
                        loaded.edited_at = edited_at.or(active_at).filter(|_| can_be_saved);
                    }
                    Err(error) => loaded.problem = Some(error),
                }
            }
            loaded.was_committed_to = reflog.has_own_work;
        }
        if let Some(time) = active_at.filter(|time| *time > session.now.plus_seconds(CLOCK_SLACK_SECONDS)) {
            loaded
                .warnings
                .push(format!("Plan {} has activity dated {time}, which counts as now.", loaded.plan.name));
        }
        if loaded.recorded_state.is_none() {
            loaded.plan.state_changed_at = active_at.unwrap_or(loaded.plan.last_activity_at).min(session.now);
        }
        idle::observe(&mut loaded.plan, &session.policy, active_at, session.now);
    }
    Ok(())
}

fn branch_of(loaded: &LoadedPlan) -> Option<&str> {
    loaded.tip.as_ref().and(loaded.plan.git_branch.as_deref())
}

/// When the worktree was last edited, and whether a snapshot would hold any of that.
async fn edits(
    session: &Session<'_>,
    loaded: &LoadedPlan,
    worktree: &str,
    status: Outcome,
) -> Result<(Option<Timestamp>, bool)> {
    let written_back =
        loaded.plan.plan_file.as_ref().filter(|_| loaded.file.as_ref().is_some_and(|file| file.is_ours));
    let mut changes = changes::parse(&status.stdout()?)?;
    changes.retain(|change| written_back.is_none_or(|file| change.path.0 != file.path.as_bytes()));
    let edited_at = last_edit(session, worktree, &changes).await?;
    Ok((edited_at, changes.iter().any(|change| snapshot::takes(change, &[]))))
}

pub(super) async fn last_edit(
    session: &Session<'_>,
    worktree: &str,
    changes: &[FileChange],
) -> Result<Option<Timestamp>> {
    let path_of = |change: &FileChange| Path::from(worktree).join(&change.path);
    let files = session.host().stat(changes.iter().map(path_of).collect()).await?;
    // A file that was deleted left its time on its folder.
    let deleted = changes.iter().zip(&files).filter(|(_, file)| file.is_none());
    let folders = deleted.filter_map(|(change, _)| folder_of(&path_of(change)));
    let folders = session.host().stat(folders.collect()).await?;
    Ok(files.into_iter().chain(folders).flatten().map(|file| file.modified_at).max())
}

fn folder_of(path: &Path) -> Option<Path> {
    path.0.rsplitn(2, |byte| *byte == b'/').nth(1).map(Path::from)
}
