//! Collecting git's garbage without losing what git's defaults, or a plain `reflog expire`, would.

use super::Repository;
use crate::model::Result;

/// Stashes stay, as do missing worktrees' HEADs. Commits that were reset away stay as long as any others.
pub(crate) async fn collect(repository: &Repository, keep_days: u32) -> Result<()> {
    let age = format!("{keep_days}.days.ago");
    let settings = [
        format!("gc.reflogExpire={age}"),
        format!("gc.reflogExpireUnreachable={age}"),
        "gc.refs/stash.reflogExpire=never".into(),
        "gc.refs/stash.reflogExpireUnreachable=never".into(),
        "gc.worktreePruneExpire=never".into(),
    ];
    let call = repository.git([]).args(settings.iter().flat_map(|setting| ["-c", setting]));
    repository.run(call.args(["gc", "--quiet", &format!("--prune={age}")])).await.map(drop)
}
