//! Which worktree has which branch, and what each is in the middle of.

use super::refs::{HEADS, Refs, decode_name};
use super::{Repository, fields};
use crate::formats::paths;
use crate::host::{Call, Host, Path};
use crate::model::{CheckedOut, Result};

/// What git keeps in a worktree's own git folder while something is unfinished.
const UNFINISHED: [(&str, &str); 7] = [
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
    ("sequencer", "cherry-pick"),
    ("BISECT_LOG", "bisect"),
];
/// Mid-rebase or mid-bisect a worktree says "detached"; these name the branches that it will return to.
const BRANCH_FILES: [&str; 4] =
    ["rebase-merge/head-name", "rebase-merge/update-refs", "rebase-apply/head-name", "BISECT_START"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Worktree {
    pub path: String,
    pub git_dir: String,
    pub head: String,
    pub branch: Option<String>,
    pub is_current: bool,
    /// Present if it is locked, and empty if no reason was given.
    pub lock_reason: Option<String>,
    /// Its folder is gone, or on a disk that is not mounted.
    pub is_missing: bool,
    /// What git is in the middle of there, such as `rebase`.
    pub unfinished: Option<&'static str>,
    /// The branches that an unfinished rebase or bisect there will move or go back to.
    returns_to: Vec<String>,
}

impl Worktree {
    pub(crate) fn on(branch: &str, path: &str) -> Self {
        Self { path: path.into(), branch: Some(branch.into()), ..Self::default() }
    }

    pub(crate) fn is_on(&self, branch: &str) -> bool {
        self.branch.as_deref() == Some(branch)
    }

    pub(crate) fn position(&self) -> CheckedOut {
        self.branch.clone().map_or_else(|| CheckedOut::Detached(self.head.clone()), CheckedOut::Branch)
    }

    /// Whether it is on the branch, or will be once its rebase or bisect is over.
    pub(crate) fn uses(&self, branch: &str) -> bool {
        self.is_on(branch) || self.returns_to.iter().any(|name| name == branch)
    }
}

pub(crate) async fn read(repository: &Repository) -> Result<Vec<Worktree>> {
    read_given(repository, &Refs::default()).await
}

/// Like [`read`], but starts no process if there is one worktree and `refs` say where it is.
pub(crate) async fn read_given(repository: &Repository, refs: &Refs) -> Result<Vec<Worktree>> {
    let host = &repository.host;
    let is_main = !repository.is_bare && repository.git_dir == repository.common_dir;
    let git_dirs = git_dirs(repository).await?;
    let is_alone = is_main && git_dirs.is_empty();
    let here = refs.checked_out.as_deref().and_then(|branch| Some((branch, refs.branch(branch)?)));
    let mut worktrees = match here.filter(|_| is_alone) {
        Some((branch, tip)) => vec![Worktree { head: tip.object.clone(), ..Worktree::on(branch, "") }],
        None => parse(&repository.ask(repository.git(["worktree", "list", "--porcelain", "-z"])).await?),
    };
    for (index, worktree) in worktrees.iter_mut().enumerate() {
        let linked = git_dirs.iter().find(|(path, _)| index > 0 && *path == worktree.path);
        worktree.git_dir = linked.map_or(&repository.common_dir, |(_, git_dir)| git_dir).clone();
        worktree.is_current =
            !repository.is_bare && worktree.git_dir == repository.git_dir && (index == 0 || linked.is_some());
        if worktree.is_current {
            // For a submodule, or a worktree that was moved, the list has another path.
            worktree.path.clone_from(&repository.root);
            worktree.is_missing = false;
        }
    }

    // Git does not say of a locked one that its folder is gone.
    for worktree in
        worktrees.iter_mut().filter(|worktree| worktree.lock_reason.is_some() && !worktree.is_current)
    {
        worktree.is_missing =
            matches!(host.stat_one(Path::from(&*worktree.path).join(".git")).await, Ok(None));
    }

    let listings = worktrees.iter().map(|worktree| Call::List { path: Path::from(&*worktree.git_dir) });
    let listings = host.read(listings.collect()).await?;
    for (worktree, listing) in worktrees.iter_mut().zip(listings) {
        let names = listing.names()?;
        let found = UNFINISHED.iter().find(|(file, _)| names.iter().any(|name| name.0 == file.as_bytes()));
        let Some((_, unfinished)) = found else { continue };
        worktree.unfinished = Some(unfinished);
        let files = BRANCH_FILES.map(|file| Call::read(Path::from(&*worktree.git_dir).join(file)));
        for file in host.read_each(files).await? {
            let contents = file.contents()?.unwrap_or_default();
            worktree.returns_to.extend(fields(&contents, b'\n').map(branch_name));
        }
    }
    Ok(worktrees)
}

/// The git folder that a linked worktree's `.git` file names.
pub(crate) async fn git_dir_of(host: &Host, folder: &str) -> Option<String> {
    let pointer = super::line(host.read_file(Path::from(folder).join(".git")).await.ok()??);
    Some(paths::resolve(folder, pointer.strip_prefix("gitdir: ")?))
}

/// Each linked worktree's path, with its own git folder.
async fn git_dirs(repository: &Repository) -> Result<Vec<(String, String)>> {
    let names = repository.host.list(repository.common("worktrees")).await?;
    let folders: Vec<Path> = names.iter().map(|name| repository.common("worktrees").join(name)).collect();
    let pointers = repository
        .host
        .read(folders.iter().map(|folder| Call::read(folder.join("gitdir"))).collect())
        .await?;
    let pairs = folders.iter().zip(pointers).map(|(folder, pointer)| {
        let dot_git = paths::resolve(&folder.text(), &super::line(pointer.contents()?.unwrap_or_default()));
        Ok((dot_git.strip_suffix("/.git").unwrap_or(&dot_git).to_owned(), folder.to_string()))
    });
    pairs.collect()
}

fn parse(output: &[u8]) -> Vec<Worktree> {
    let mut worktrees: Vec<Worktree> = Vec::new();
    for field in fields(output, 0) {
        let mut parts = field.splitn(2, |byte| *byte == b' ');
        let (key, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match (key, worktrees.last_mut()) {
            (b"worktree", _) => {
                worktrees
                    .push(Worktree { path: String::from_utf8_lossy(value).into(), ..Worktree::default() });
            }
            (b"HEAD", Some(worktree)) => worktree.head = String::from_utf8_lossy(value).into(),
            (b"branch", Some(worktree)) => worktree.branch = Some(branch_name(value)),
            (b"locked", Some(worktree)) => worktree.lock_reason = Some(String::from_utf8_lossy(value).into()),
            (b"prunable", Some(worktree)) => worktree.is_missing = true,
            _ => {}
        }
    }
    worktrees
}

fn branch_name(name: &[u8]) -> String {
    decode_name(name.strip_prefix(HEADS.as_bytes()).unwrap_or(name))
}
