//! When each linked worktree was last worked in, and whether its commit is in the base.

use super::{LoadedPlan, activity};
use crate::git::changes::{self, FileChange};
use crate::git::merged::Verdict;
use crate::git::worktrees::Worktree;
use crate::git::{hidden_work, objects, reflog};
use crate::host::{Call, Outcome, Path};
use crate::model::{Error, ErrorCode, MergeState, Result, Timestamp};
use crate::ops::Session;
use crate::rules::merges;

pub(in crate::ops) struct LoadedWorktree {
    pub worktree: Worktree,
    pub active_at: Timestamp,
    pub merge: MergeState,
    pub changes: Vec<FileChange>,
    /// The commits that only this worktree's reflog or refs hold. Only [`add_hidden_work`] finds them.
    pub loose_commits: Vec<String>,
    /// Why its files cannot be judged.
    pub problem: Option<Error>,
}

/// All but the main worktree, and one on a branch that has no commit yet.
pub(in crate::ops) fn linked<'a>(session: &'a Session<'_>) -> Vec<&'a Worktree> {
    let has_commit = |worktree: &Worktree| worktree.head.bytes().any(|digit| digit != b'0');
    let is_linked =
        |worktree: &&Worktree| worktree.git_dir != session.repository.common_dir && has_commit(worktree);
    session.worktrees.iter().filter(is_linked).collect()
}

pub(in crate::ops) fn heads(worktrees: &[&Worktree]) -> Vec<String> {
    worktrees.iter().map(|worktree| worktree.head.clone()).collect()
}

/// `verdicts` are those on their [`heads`], and `plans` are loaded.
pub(in crate::ops) async fn load(
    session: &Session<'_>,
    worktrees: &[&Worktree],
    verdicts: &[Verdict],
    plans: &[LoadedPlan],
) -> Result<Vec<LoadedWorktree>> {
    let repository = session.repository;
    let commits = objects::read(repository, &heads(worktrees)).await?;
    let branches: Vec<&str> = worktrees.iter().filter_map(|worktree| worktree.branch.as_deref()).collect();
    let mut of_branches = reflog::read(repository, &branches).await?.into_iter();
    let present = worktrees.iter().filter(|worktree| !worktree.is_missing);
    let questions = present.map(|worktree| changes::question(repository, &worktree.path).into());
    let mut statuses = session.host().read(questions.collect()).await?.into_iter();

    let mut all = Vec::new();
    for (at, (&worktree, commit)) in worktrees.iter().zip(commits).enumerate() {
        let of_head = head_log(session, worktree).await?;
        let of_branch = worktree.branch.as_ref().and_then(|_| of_branches.next()).unwrap_or_default();
        let status = if worktree.is_missing { None } else { statuses.next() };
        let (changes, edited_at, problem) = match edits(session, worktree, status).await {
            Ok((changes, edited_at)) => (changes, edited_at, None),
            Err(error) => (Vec::new(), None, Some(error)),
        };
        let plan = plan_on(worktree, plans);
        let times = [commit.map(|commit| commit.dated()), of_head.moved_at, of_branch.moved_at, edited_at];
        let active_at =
            times.into_iter().flatten().chain(plan.map(|loaded| loaded.plan.last_activity_at)).max();
        let by_commit = verdicts.get(at).map(|verdict| {
            let was_forwarded = verdict.is_on_the_line && (of_head.has_own_work || of_branch.has_own_work);
            merges::of_branch(verdict.state, was_forwarded, None)
        });
        let merge = plan.map(|loaded| loaded.merge).or(by_commit).unwrap_or_default();
        let active_at = active_at.unwrap_or(session.now).min(session.now);
        let (worktree, loose_commits) = (worktree.clone(), Vec::new());
        all.push(LoadedWorktree { worktree, active_at, merge, changes, loose_commits, problem });
    }
    Ok(all)
}

/// A worktree with nothing but what [`add_hidden_work`] finds.
pub(in crate::ops) async fn hidden_work_of(
    session: &Session<'_>,
    worktree: &Worktree,
) -> Result<LoadedWorktree> {
    let mut loaded = LoadedWorktree {
        worktree: worktree.clone(),
        active_at: session.now,
        merge: MergeState::default(),
        changes: Vec::new(),
        loose_commits: Vec::new(),
        problem: None,
    };
    add_hidden_work(session, &mut loaded).await?;
    Ok(loaded)
}

/// Adds what `git status` does not show. That lists every file, so it is only for a worktree that may go.
pub(in crate::ops) async fn add_hidden_work(
    session: &Session<'_>,
    loaded: &mut LoadedWorktree,
) -> Result<()> {
    let (repository, worktree) = (session.repository, &loaded.worktree);
    loaded.loose_commits = hidden_work::loose_commits(repository, worktree).await?;
    if worktree.is_missing {
        if !hidden_work::has_staged_work(repository, worktree).await? {
            return Ok(());
        }
        let hint = "If it was moved, run `git worktree repair` there. If not, run `git worktree prune`.";
        return Err(Error::new(ErrorCode::Held, "Its index has staged work", hint));
    }
    let (edits, inner) = hidden_work::in_files(repository, &worktree.path).await?;
    let edited_at = activity::last_edit(session, &worktree.path, &edits).await?;
    loaded.active_at = loaded.active_at.max(edited_at.unwrap_or_default()).min(session.now);
    loaded.changes.extend(edits);
    for folder in inner.iter().filter(|folder| session.worktrees.iter().all(|ours| ours.path != **folder)) {
        if hidden_work::has_own_work(repository, folder).await? {
            let cause = format!("The repository {folder} inside it has work that is on no remote");
            return Err(Error::new(ErrorCode::Held, cause, "Push that, or move it out."));
        }
    }
    Ok(())
}

pub(in crate::ops) fn plan_on<'a>(worktree: &Worktree, plans: &'a [LoadedPlan]) -> Option<&'a LoadedPlan> {
    let branch = worktree.branch.as_ref()?;
    plans.iter().find(|loaded| loaded.tip.is_some() && loaded.plan.git_branch.as_ref() == Some(branch))
}

/// A new worktree on an old commit is not idle. Where no file logs HEAD's moves, its index shows them.
async fn head_log(session: &Session<'_>, worktree: &Worktree) -> Result<reflog::Reflog> {
    let file = |name| Path::from(&*worktree.git_dir).join(name);
    let calls = [
        Call::read(file("logs/HEAD")),
        Call::Stat { path: file("index") },
        Call::Stat { path: file("gitdir") },
    ];
    let [log, index, pointer] = session.host().read_each(calls).await?;
    let mut log = reflog::parse_file(&log.contents()?.unwrap_or_default());
    log.moved_at = log.moved_at.or(index.info()?.or(pointer.info()?).map(|file| file.modified_at));
    Ok(log)
}

async fn edits(
    session: &Session<'_>,
    worktree: &Worktree,
    status: Option<Outcome>,
) -> Result<(Vec<FileChange>, Option<Timestamp>)> {
    let changes = changes::parse(&status.map(Outcome::stdout).transpose()?.unwrap_or_default())?;
    let edited_at = activity::last_edit(session, &worktree.path, &changes).await?;
    Ok((changes, edited_at))
}
