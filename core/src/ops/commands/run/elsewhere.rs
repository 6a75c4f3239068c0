//! Work that appeared in the stash or in other worktrees while an agent ran. Some agents make a worktree for themselves.

use super::evidence::Baseline;
use crate::git::worktrees::Worktree;
use crate::git::{changes, log};
use crate::host::Path;
use crate::model::Result;
use crate::notices::findings::STASH;
use crate::ops::Session;
use crate::order::Order;

const MAX_SEARCHED: usize = 20;

/// Worktrees that were there before are a person's, and are searched only if the agent changed nothing here.
pub(super) async fn find(session: &Session<'_>, baseline: &Baseline, has_changed: bool) -> Vec<String> {
    let is_run_in = |worktree: &Worktree| {
        session.leases.iter().any(|lease| lease.branch.is_some() && lease.branch == worktree.branch)
    };
    let is_new = |worktree: &Worktree| !baseline.worktrees.contains_key(&worktree.path);
    let mut others: Vec<&Worktree> = (session.worktrees.iter())
        .filter(|worktree| !worktree.is_current && !worktree.is_missing && !is_run_in(worktree))
        .filter(|worktree| is_new(worktree) || !has_changed)
        .collect();
    others.order_by_key(|worktree| !is_new(worktree));
    let mut found = Vec::new();
    for worktree in others.into_iter().take(MAX_SEARCHED) {
        // One that git cannot read is no reason to stop the run.
        if has_new_work(session, baseline, worktree).await.unwrap_or(false) {
            found.push(worktree.path.clone());
        }
    }
    if let Some(before) = &baseline.stashes {
        let now = stashes(session, &baseline.branch).await.unwrap_or_default();
        found.extend(now.iter().filter(|id| !before.contains(id)).map(|id| format!("{STASH}{id:.12}")));
    }
    found
}

/// All worktrees share the stash, so only the entries that were made on `branch` are taken.
pub(super) async fn stashes(session: &Session<'_>, branch: &str) -> Result<Vec<String>> {
    let list = session.repository.git(["stash", "list", "--no-show-signature", "--format=%H %gs"]);
    let (listing, mark) = (session.repository.ask(list).await?, format!(" {branch}: "));
    let listing = String::from_utf8_lossy(&listing);
    let entries = listing.lines().filter(|entry| entry.contains(&mark));
    Ok(entries.filter_map(|entry| entry.split(' ').next()).map(String::from).collect())
}

async fn has_new_work(session: &Session<'_>, baseline: &Baseline, worktree: &Worktree) -> Result<bool> {
    let repository = session.repository;
    let old_head = baseline.worktrees.get(&worktree.path);
    let mut has_commits = old_head != Some(&worktree.head);
    let own_tip = session.refs.branch(&baseline.branch).map(|tip| tip.object.as_str());
    for tip in session.base.iter().flat_map(|base| base.tips()).chain(own_tip) {
        has_commits = has_commits && !log::is_ancestor(repository, &worktree.head, tip).await?;
    }
    let mut uncommitted = changes::read(repository, &worktree.path).await?;
    uncommitted.retain(|change| !change.is_inner_repository());
    if has_commits || old_head.is_none() {
        return Ok(has_commits || !uncommitted.is_empty());
    }
    let paths = uncommitted.iter().map(|change| Path::from(&*worktree.path).join(&change.path));
    let files = session.host().stat(paths.collect()).await?;
    Ok(files.iter().flatten().any(|file| file.modified_at >= baseline.at))
}
