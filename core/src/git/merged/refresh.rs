//! Which remembered verdicts still hold, now that the base has moved or objects have arrived.

use std::collections::{BTreeMap, BTreeSet};

use super::id::{Id, hash};
use super::listing;
use super::search::{self, Among};
use super::sizes::Sizes;
use super::{Doubt, Verdict};
use crate::git::{Repository, fields};
use crate::model::{MergeState, Result};
use crate::order::Gather;
use crate::table::Table;

/// With more new commits than this, judging anew is as quick.
const MAX_NEW_COMMITS: usize = 500;

type Verdicts = BTreeMap<String, Verdict>;

/// Drops the verdicts that were in doubt for lack of a blob which is there now.
pub(super) async fn drop_repaired(repository: &Repository, verdicts: &mut Verdicts) -> Result<()> {
    let lacked = |verdict: &Verdict| match &verdict.doubt {
        Some(Doubt::Lacks(blob)) => Some(blob.clone()),
        _ => None,
    };
    let blobs: Vec<String> = verdicts.values().filter_map(lacked).collect();
    let sizes = Sizes::read(repository, blobs.iter().map(Id::new).collect()).await?;
    verdicts.retain(|_, verdict| lacked(verdict).is_none_or(|blob| sizes.of(Id::new(&blob)).is_none()));
    Ok(())
}

/// Drops the verdicts that the commits from the `old` bases to the `new` ones may have changed.
pub(super) async fn drop_outdated(
    repository: &Repository,
    old: &[&str],
    new: &[&str],
    verdicts: &mut Verdicts,
) -> Result<()> {
    if verdicts.is_empty() {
        return Ok(());
    }
    let limit = format!("--max-count={MAX_NEW_COMMITS}");
    let [lost, gained] = [(old, new), (new, old)]
        .map(|(tips, others)| listing::list_only_in(repository, tips, others).args([&limit]).into());
    let [lost, gained] = repository.host.read_each([lost, gained]).await?.map(|listed| listed.stdout().ok());
    let gained = gained.and_then(|listed| String::from_utf8(listed).ok());
    let gained = gained.filter(|listed| {
        lost.is_some_and(|lost| lost.is_empty()) && listed.lines().count() < MAX_NEW_COMMITS
    });
    let Some(gained) = gained else {
        verdicts.clear();
        return Ok(());
    };
    // Each new commit, with its first parent.
    let commits = gained.lines().filter_map(|line| Some((line.split(' ').next()?, line.split(' ').nth(3))));
    let first_parents: Table<&str, Option<&str>> = commits.collect();
    let line_from = |tip| std::iter::successors(Some(tip), |commit| *first_parents.get(commit)?);
    let joins: BTreeSet<&str> = new.iter().filter_map(|tip| line_from(*tip).last()).gather();
    let is_line_kept = joins == old.iter().copied().gather();

    let hashes: BTreeSet<u32> = first_parents.keys().map(|commit| hash(commit.as_bytes())).gather();
    verdicts.retain(|_, verdict| {
        let has_new_fork = verdict.depends_on.iter().any(|commit| hashes.contains(commit));
        !has_new_fork && !verdict.is_uncompared && (is_line_kept || verdict.own_commits > 0)
    });

    let Some(files) = edited_files(repository, &gained).await else {
        verdicts.retain(|_, verdict| verdict.state != MergeState::Unmerged);
        return Ok(());
    };
    let concerned =
        verdicts.iter().filter(|(_, verdict)| verdict.files.iter().any(|file| files.contains(file)));
    let concerned: Vec<String> = concerned.map(|(tip, _)| tip.clone()).collect();
    let (tips, commits): (Vec<&str>, _) =
        (concerned.iter().map(String::as_str).gather(), first_parents.into_keys().gather());
    for (tip, found) in tips.iter().zip(search::judge(repository, new, &tips, Among::Only(&commits)).await?) {
        if found.state != MergeState::Unmerged || found.doubt.is_some() {
            verdicts.remove(*tip);
        }
    }
    Ok(())
}

/// Hashes of the paths that the listed commits edit; `None` if one cannot be read.
async fn edited_files(repository: &Repository, listed: &str) -> Option<BTreeSet<u32>> {
    let plain = listed.lines().filter_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        [commit, _, _, parent] if !parent.is_empty() => Some(format!("{commit}\n")),
        _ => None,
    });
    let options = ["-r", "--no-renames", "--ignore-submodules=none", "--no-commit-id", "--name-only", "-z"];
    let call = repository.git(["diff-tree", "--stdin"]).args(options).env("GIT_NO_LAZY_FETCH", "1");
    let paths = repository.ask(call.input(plain.collect::<String>())).await.ok();
    paths.map(|paths| fields(&paths, 0).map(hash).gather())
}
