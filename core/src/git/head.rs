//! The branch that a folder is on, read from git's files: starting git costs more than a whole hook may.

use super::line;
use crate::host::{Call, GitCall, Host, Outcome, Path};
use crate::model::Result;

const POINTER_BYTES: u32 = 4096;
/// What HEAD names when the real one is in a reftable.
const PLACEHOLDER: &str = ".invalid";

pub(crate) struct Head {
    /// The top of the worktree.
    pub root: String,
    pub common_dir: String,
    /// Absent when HEAD is detached.
    pub branch: Option<String>,
}

impl Head {
    /// Of the innermost worktree that holds `dir`, if any does.
    pub(crate) async fn find(host: &Host, dir: &str) -> Result<Option<Self>> {
        let Some((root, git_dir)) = find_worktree(host, dir).await? else { return Ok(None) };
        let [head, common_dir] = first_lines(host, &git_dir, ["HEAD", "commondir"]).await?;
        let mut branch = head.and_then(|head| Some(head.strip_prefix("ref: refs/heads/")?.to_owned()));
        if branch.as_deref() == Some(PLACEHOLDER) {
            let git = GitCall { dir: root.into(), ..GitCall::default() };
            let question = git.args(["--git-dir", &git_dir, "branch", "--show-current"]);
            let [answer] = host.read_each([question.into()]).await?;
            branch = Some(line(answer.stdout()?)).filter(|name| !name.is_empty());
        }
        let common_dir = common_dir.map_or_else(|| git_dir.clone(), |path| resolve(&git_dir, &path));
        Ok(Some(Self { root: root.into(), common_dir, branch }))
    }
}

/// The top of the worktree that holds `dir`, and its own git folder. In a linked worktree or a submodule,
/// `.git` is a file that names that.
async fn find_worktree<'a>(host: &Host, dir: &'a str) -> Result<Option<(&'a str, String)>> {
    let parent = |folder: &&'a str| Some(folder.rsplit_once(['/', '\\'])?.0);
    for root in std::iter::successors(Some(dir.trim_end_matches('/')), parent) {
        match first_lines(host, root, [".git/HEAD", ".git"]).await? {
            [Some(_), _] => return Ok(Some((root, format!("{root}/.git")))),
            [_, Some(link)] => return Ok(Some((root, resolve(root, link.trim_start_matches("gitdir: "))))),
            _ => {}
        }
    }
    Ok(None)
}

/// Absent for what is no readable file.
async fn first_lines(host: &Host, folder: &str, names: [&str; 2]) -> Result<[Option<String>; 2]> {
    let calls =
        names.map(|name| Call::ReadFile { path: Path::from(folder).join(name), limit: POINTER_BYTES });
    Ok(host.read_each(calls).await?.map(|outcome| match outcome {
        Outcome::Contents { contents } => contents.text().lines().next().map(str::to_owned),
        _ => None,
    }))
}

fn resolve(folder: &str, path: &str) -> String {
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    if is_absolute { path.into() } else { format!("{folder}/{path}") }
}
