//! What a command changed, and the work that it must not lose.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::harness::{Repo, run};

/// All that a command is meant to change, as a user would see it.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub local: Local,
    remote_refs: String,
}

#[derive(Debug, PartialEq)]
pub struct Local {
    refs: String,
    head: String,
    staged: String,
    files: BTreeMap<PathBuf, (String, u32)>,
    worktrees: String,
    plans: Vec<Value>,
    /// Each event that the audit log has as done.
    events: Vec<Value>,
}

impl Outcome {
    pub fn of(repo: &Repo) -> Self {
        let is_bystander = |value: &Value| value == "bystander";
        let status = repo.json(&["status"]);
        assert_eq!(status["problems"], json!([]));
        let plans = status["plans"].as_array().unwrap().iter().filter(|plan| !is_bystander(&plan["name"]));
        let log = repo.ok(&["log", "--json"]);
        let entries = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let entries =
            entries.filter(|entry| !is_bystander(&entry["plan"]) && entry["event"] != "rolled_back");
        let local = Local {
            refs: repo.git(&["for-each-ref", "refs/heads", "refs/tags", "refs/planward"]),
            head: repo.git(&["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"]),
            staged: repo.git(&["diff", "--cached"]),
            worktrees: worktrees(repo),
            files: user_files(repo),
            plans: plans.map(|plan| json!([plan["name"], plan["planState"], plan["summary"]])).collect(),
            events: entries.map(|entry| json!([entry["plan"], entry["event"], entry["to"]])).collect(),
        };
        Self { local, remote_refs: repo.try_git(&["ls-remote", "../remote.git"]).stdout }
    }
}

/// The worktree's files with their permissions, without the plan file, whose write-back may wait for the plan's next command.
fn user_files(repo: &Repo) -> BTreeMap<PathBuf, (String, u32)> {
    let files = repo.files().into_iter();
    let files = files.map(|(path, bytes)| (path.strip_prefix(&repo.dir).unwrap().to_owned(), bytes));
    let own = files.filter(|(path, _)| !path.starts_with(".git") && !path.starts_with("docs/plans"));
    let mode = |path: &PathBuf| repo.dir.join(path).symlink_metadata().unwrap().mode() & 0o777;
    own.map(|(path, bytes)| (path.clone(), (String::from_utf8(bytes).unwrap(), mode(&path)))).collect()
}

/// What must not be lost: every commit, and every version of a file that was only staged or only on disk.
pub struct Work {
    main: String,
    objects: Vec<String>,
    on_remote: Vec<String>,
}

impl Work {
    pub fn of(repo: &Repo) -> Self {
        let lines = |text: String| text.lines().map(String::from).collect::<Vec<_>>();
        // The snapshot of a worktree in the trash is only a copy, and goes when that is back.
        let mut objects = lines(repo.git(&["rev-list", "--exclude=refs/planward/worktrees/*/work", "--all"]));
        objects.extend(lines(repo.git(&["ls-files", "--format=%(objectname)"])));
        objects.extend(blobs_on_disk(repo));
        let on_remote = lines(repo.try_git(&["--git-dir=../remote.git", "rev-list", "--all"]).stdout);
        Self { main: repo.git(&["rev-parse", "main"]), objects, on_remote }
    }

    pub fn assert_survives_gc(&self, repo: &Repo) {
        repo.git(&[
            "-c",
            "gc.reflogExpire=now",
            "-c",
            "gc.reflogExpireUnreachable=now",
            "gc",
            "--quiet",
            "--prune=now",
        ]);
        let mut kept = repo.git(&["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"]);
        kept.extend(blobs_on_disk(repo));
        let lost: Vec<_> = self.objects.iter().filter(|object| !kept.contains(*object)).collect();
        assert!(lost.is_empty(), "lost: {lost:?}");
        assert_eq!(repo.git(&["rev-parse", "main"]), self.main);
        if !self.on_remote.is_empty() {
            let kept = repo.git(&["--git-dir=../remote.git", "rev-list", "--all"]);
            assert!(self.on_remote.iter().all(|commit| kept.contains(commit)), "the remote lost a commit");
        }
    }
}

fn blobs_on_disk(repo: &Repo) -> Vec<String> {
    let in_trash =
        repo.files().into_keys().filter(|path| path.starts_with(repo.dir.join(".git/planward/trash")));
    // A worktree's entry also has its git folder and its record, which are nobody's work.
    let is_work = |path: &PathBuf| !path.ends_with("worktree.json") && path.iter().all(|part| part != "git");
    let paths = user_files(repo).into_keys().chain(in_trash.filter(is_work));
    let paths: String = paths.map(|path| format!("{}\n", path.display())).collect();
    let hashed = run(repo.program(Repo::real_git()).args(["hash-object", "--stdin-paths"]), paths.as_bytes());
    hashed.ok().stdout.lines().map(String::from).collect()
}

/// Git's list of them, and what each linked one has staged.
fn worktrees(repo: &Repo) -> String {
    let list = repo.git(&["worktree", "list", "--porcelain"]);
    let linked = list.lines().filter_map(|line| line.strip_prefix("worktree ")).skip(1);
    let staged: String = linked.map(|path| repo.try_git(&["-C", path, "diff", "--cached"]).stdout).collect();
    list + &staged
}
