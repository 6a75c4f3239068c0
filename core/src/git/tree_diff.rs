//! What changed in a worktree between two moments, committed or not.

use super::changes::FileChange;
use super::{Repository, fields, line};
use crate::host::{Call, Path};
use crate::model::{FileLines, Result};
use crate::order::Order;

/// Of more changes, such as dependencies that nothing ignores, the untracked ones are the first to be left out.
const MAX_FILES: usize = 1000;

/// The tree of HEAD with these of the worktree's changes.
pub(crate) async fn tree_of(
    repository: &Repository,
    scratch: &Path,
    mut changed: Vec<FileChange>,
) -> Result<String> {
    changed.retain(|change| !change.is_nested);
    if changed.is_empty() {
        return repository.ask(repository.git(["rev-parse", "HEAD^{tree}"])).await.map(line);
    }
    changed.order_by_key(|change| {
        (change.is_untracked, change.path.0.iter().filter(|byte| **byte == b'/').count())
    });
    let paths: Vec<u8> =
        changed.iter().take(MAX_FILES).flat_map(|change| change.path.0.iter().copied().chain([0])).collect();

    let index = scratch.join("attempt-index");
    let with_index = |args: &[&str]| {
        let call = repository.git(["-c", "core.splitIndex=false"]).args(args.iter().copied());
        call.env("GIT_INDEX_FILE", &index.text())
    };
    // Writing the file makes its folder; git wants the file and its lock to be missing.
    let (folder, lock) = (Call::write_scratch(index.clone(), ""), Call::remove(index.with_suffix(".lock")));
    repository.host.write(vec![folder, lock, Call::remove(index.clone())]).await?;
    repository.run(with_index(&["read-tree", "HEAD"])).await?;
    repository
        .run(with_index(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]).input(paths))
        .await?;
    repository.run(with_index(&["write-tree"])).await.map(line)
}

/// Lists the files that differ, and writes the patch to `file`: it may be too long for memory.
pub(crate) async fn compare(
    repository: &Repository,
    trees: [&str; 2],
    except: &[String],
    file: &Path,
) -> Result<Vec<FileLines>> {
    let diff = |form: &[&str]| {
        let call = repository.git([
            "-c",
            "core.bigFileThreshold=1m",
            "-c",
            "core.quotePath=false",
            "diff-tree",
            "-r",
        ]);
        let except = except.iter().map(|path| format!(":(exclude,literal){path}"));
        call.args(form.iter().copied()).args(trees).args(["--", "."]).args(except)
    };
    repository.run(diff(&["--patch", &format!("--output={file}")])).await?;
    let counts = repository.ask(diff(&["--numstat", "-z"])).await?;
    let files = fields(&counts, 0).map(String::from_utf8_lossy).filter_map(|entry| {
        let mut parts = entry.splitn(3, '\t');
        let [added, removed] = [parts.next()?, parts.next()?].map(|count| count.parse().ok());
        Some(FileLines { path: parts.next()?.into(), added, removed })
    });
    Ok(files.take(MAX_FILES).collect())
}
