//! Questions about history: lists of commits, their ancestry, and the refs that hold them.

use std::collections::BTreeSet;

use super::refs::{HEADS, decode_name, head};
use super::{Repository, fields, line, unexpected};
use crate::formats::commit_log::{self, Commit};
use crate::host::GitCall;
use crate::model::Result;
use crate::order::Gather;

/// The latest `limit` commits that one of `tips` has and none of `others`, parents first.
pub(crate) async fn commits(
    repository: &Repository,
    tips: &[&str],
    others: &[&str],
    limit: usize,
) -> Result<Vec<Commit>> {
    let options = ["--topo-order", "--reverse", "--no-commit-header", "--date=raw", "--encoding=UTF-8"];
    let list = range(repository, tips, others).args(options);
    let output = repository.ask(list.args([commit_log::FORMAT, &format!("--max-count={limit}")])).await?;
    let output = String::from_utf8_lossy(&output);
    commit_log::parse(&output).ok_or_else(|| unexpected("rev-list", &output))
}

/// The commits that `tip` has and none of `others`; with `paths`, only those that change one of them.
pub(crate) async fn ids(
    repository: &Repository,
    tip: &str,
    others: &[&str],
    paths: &[String],
) -> Result<BTreeSet<String>> {
    let paths = paths.iter().map(|path| format!(":(literal){path}"));
    let list = range(repository, &[tip], others).args(["--full-history", "--"]).args(paths);
    Ok(fields(&repository.ask(list).await?, b'\n').map(|id| line(id.into())).gather())
}

/// The commits that the branch's reflog says were made on it.
pub(crate) async fn made_on(repository: &Repository, branch: &str) -> Result<BTreeSet<String>> {
    let walk = repository.git(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs"]);
    let entries = line(repository.ask(walk.args([&head(branch), "--"])).await?);
    let entries = entries.lines().filter_map(|entry| entry.split_once(' '));
    Ok(entries.filter(|(_, action)| action.starts_with("commit")).map(|(id, _)| id.into()).gather())
}

pub(crate) async fn branches_with(repository: &Repository, commit: &str) -> Result<Vec<String>> {
    let list = repository.git(["for-each-ref", "--format=%(refname:lstrip=2)", "--contains", commit, HEADS]);
    Ok(fields(&repository.ask(list).await?, b'\n').map(decode_name).collect())
}

pub(crate) async fn is_ancestor(repository: &Repository, commit: &str, of: &str) -> Result<bool> {
    let question = repository.git(["merge-base", "--is-ancestor", commit, of]);
    let [answer] = repository.host.read_each([question.into()]).await?;
    Ok(answer.stdout_if_any()?.is_some())
}

pub(crate) async fn merge_base(repository: &Repository, one: &str, other: &str) -> Result<Option<String>> {
    let [answer] = repository.host.read_each([repository.git(["merge-base", one, other]).into()]).await?;
    Ok(answer.stdout_if_any()?.map(line))
}

/// Whether a branch, a tag or another ref holds `commit`, so that a detached HEAD may leave it.
pub(crate) async fn is_held(repository: &Repository, commit: &str) -> Result<bool> {
    let holders = repository.ask(repository.git(["for-each-ref", "--count=1", "--contains", commit])).await?;
    Ok(fields(&holders, b'\n').next().is_some())
}

/// Whether any ref but `name` holds the commit.
pub(crate) async fn is_held_apart_from(repository: &Repository, commit: &str, name: &str) -> Result<bool> {
    let holders = repository.git(["for-each-ref", "--count=2", "--format=%(refname)", "--contains", commit]);
    Ok(fields(&repository.ask(holders).await?, b'\n').any(|holder| decode_name(holder) != name))
}

pub(crate) async fn is_shallow(repository: &Repository) -> Result<bool> {
    Ok(line(repository.ask(repository.git(["rev-parse", "--is-shallow-repository"])).await?) != "false")
}

/// There may be more tips than a command line holds.
fn range(repository: &Repository, tips: &[&str], others: &[&str]) -> GitCall {
    let tips = tips.iter().map(|tip| format!("{tip}\n"));
    let input: String = tips.chain(others.iter().map(|other| format!("^{other}\n"))).collect();
    repository.git(["rev-list", "--stdin"]).input(input)
}

/// How many commits `tip` has that none of `bases` has.
pub(crate) async fn count_commits(repository: &Repository, tip: &str, bases: Vec<&str>) -> Result<u32> {
    let count = line(
        repository
            .ask(repository.git(["rev-list", "--count", tip, "--not"]).args(bases).args(["--"]))
            .await?,
    );
    count.parse().map_err(|_| unexpected("rev-list", &count))
}
