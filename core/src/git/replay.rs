//! Reverts and cherry-picks as new objects alone. No ref, index or file changes, so a conflict leaves
//! nothing half applied.

use super::identity::Identity;
use super::trees::{self, Entry};
use super::{Repository, fields, line, log, objects, unexpected};
use crate::formats::commit_log::{Author, Commit};
use crate::host::Outcome;
use crate::model::Result;

/// A line of commits that is being built.
pub(crate) struct Replay<'a> {
    repository: &'a Repository,
    identity: Identity,
    /// A path that no revert or cherry-pick changes.
    left_out: Option<&'a str>,
    pub tip: String,
    /// The tip's tree, with whatever is staged.
    tree: String,
    committed_tree: String,
}

pub(crate) enum Applied {
    Cleanly,
    /// In these paths. The line is as it was.
    Conflict(Vec<String>),
}

impl<'a> Replay<'a> {
    pub(crate) async fn onto(
        repository: &'a Repository,
        tip: &str,
        left_out: Option<&'a str>,
    ) -> Result<Self> {
        let tree = line(repository.ask(repository.git(["rev-parse", &format!("{tip}^{{tree}}")])).await?);
        Ok(Self {
            repository,
            identity: Identity::read(repository).await,
            left_out,
            tip: tip.into(),
            committed_tree: tree.clone(),
            tree,
        })
    }

    /// Even a revert that changes nothing is made: it is what says that the commit no longer stands.
    pub(crate) async fn revert(&mut self, commit: &Commit) -> Result<Applied> {
        let before = match commit.parents.first() {
            Some(parent) => format!("{parent}^{{tree}}"),
            None => trees::empty(self.repository).await?,
        };
        let opposite = self.stand_in(&before, Some(&commit.id)).await?;
        match self.merge(Some(&commit.id), &opposite).await? {
            Ok(tree) => self.add(tree, &commit.revert_message(), None).await?,
            Err(paths) => return Ok(Applied::Conflict(paths)),
        }
        Ok(Applied::Cleanly)
    }

    /// A commit that the line has no need of is left out.
    pub(crate) async fn pick(&mut self, commit: &Commit) -> Result<Applied> {
        match self.merge(commit.parents.first().map(String::as_str), &commit.id).await? {
            Ok(tree) if tree == self.tree => {}
            Ok(tree) => self.add(tree, &commit.message, Some(&commit.author)).await?,
            Err(paths) => return Ok(Applied::Conflict(paths)),
        }
        Ok(Applied::Cleanly)
    }

    pub(crate) async fn entry(&self, path: &str) -> Result<Option<Entry>> {
        trees::get(self.repository, &self.tree, path).await
    }

    pub(crate) async fn stage(&mut self, path: &str, entry: Option<Entry>) -> Result<()> {
        self.tree = self.with(self.tree.clone(), path, entry).await?;
        Ok(())
    }

    /// Stages `entry` as an edit made on `branch_tip`, so that what the base changed there meanwhile
    /// is kept. If the two conflict, `entry` wins.
    pub(crate) async fn stage_edit(&mut self, branch_tip: &str, path: &str, entry: Entry) -> Result<()> {
        let left_out = self.left_out.take_if(|left_out| *left_out == path);
        let mut tree = None;
        if let Some(fork) = log::merge_base(self.repository, branch_tip, &self.tip).await? {
            let edited = trees::set(self.repository, &fork, path, Some(entry.clone())).await?;
            tree = self.merge(Some(&fork), &self.stand_in(&edited, Some(&fork)).await?).await?.ok();
        }
        self.tree = match tree {
            Some(merged) => merged,
            None => {
                self.leaving_out(trees::set(self.repository, &self.tree, path, Some(entry)).await?).await?
            }
        };
        self.left_out = self.left_out.or(left_out);
        Ok(())
    }

    pub(crate) async fn commit_staged(&mut self, message: &str) -> Result<()> {
        if self.tree == self.committed_tree {
            return Ok(());
        }
        self.add(self.tree.clone(), message, None).await
    }

    async fn add(&mut self, tree: String, message: &str, author: Option<&Author>) -> Result<()> {
        let call = self.repository.git(["-c", "i18n.commitEncoding=UTF-8", "commit-tree", "--no-gpg-sign"]);
        let mut call = self.identity.sign(call.args([&tree, "-p", &self.tip]).input(message));
        if let Some(Author { name, email, date }) = author.filter(|author| !author.name.is_empty()) {
            call = call.env("GIT_AUTHOR_NAME", name).env("GIT_AUTHOR_EMAIL", email);
            call = call.env("GIT_AUTHOR_DATE", &format!("@{date}"));
        }
        self.tip = line(self.repository.ask(call).await?);
        (self.committed_tree, self.tree) = (tree.clone(), tree);
        Ok(())
    }

    /// The line's tree with the changes from `base` to its child `theirs`, or the paths in conflict.
    /// Git before 2.40 cannot be told a merge base, so our side becomes a child of `base` too.
    async fn merge(&self, base: Option<&str>, theirs: &str) -> Result<Result<String, Vec<String>>> {
        let ours = self.stand_in(&self.tree, base).await?;
        let options = ["--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories"];
        let merge = self.repository.git(["merge-tree"]).args(options).args([&*ours, theirs]);
        let (output, is_clean) = match self.repository.host.read_each([merge.into()]).await? {
            [Outcome::Exited { status: Some(1), stdout, .. }] if !stdout.0.is_empty() => (stdout.0, false),
            [other] => (other.stdout()?, true),
        };
        let mut parts = fields(&output, 0).map(|part| String::from_utf8_lossy(part).into_owned());
        let tree = parts.next().ok_or_else(|| unexpected("merge-tree", ""))?;
        let (excused, paths): (Vec<_>, Vec<_>) = parts.partition(|path| Some(&**path) == self.left_out);
        if !is_clean && (excused.is_empty() || !paths.is_empty()) {
            return Ok(Err(paths));
        }
        self.leaving_out(tree).await.map(Ok)
    }

    /// `tree`, with the path that is left out as the line has it now.
    async fn leaving_out(&self, tree: String) -> Result<String> {
        let Some(path) = self.left_out else { return Ok(tree) };
        self.with(tree, path, self.entry(path).await?).await
    }

    async fn with(&self, tree: String, path: &str, entry: Option<Entry>) -> Result<String> {
        match trees::get(self.repository, &tree, path).await? == entry {
            true => Ok(tree),
            false => trees::set(self.repository, &tree, path, entry).await,
        }
    }

    /// A commit that exists only so that git can merge `tree`.
    async fn stand_in(&self, tree: &str, parent: Option<&str>) -> Result<String> {
        objects::commit(self.repository, &self.identity, tree, parent.as_slice(), "Stand-in\n").await
    }
}
