//! Undo, retry, rollback, salvage and replan, on real repositories.

mod command;
mod gitea;
mod github;
mod replan;
mod revert;
mod salvage;
mod spec_kit;

use crate::harness::Repo;

const PLAN_FILE: &str = "docs/plans/login.md";

/// Commits a task's work in one file, and records it as done.
fn finish(repo: &Repo, task: &str, path: &str, contents: &str) -> String {
    let commit = repo.commit(path, contents, &format!("task {task}: Write {path}"));
    repo.ok(&["task", "done", task]);
    commit
}

/// The ids of the completed tasks.
fn completed(repo: &Repo, plan: &str) -> Vec<String> {
    let record = repo.json(&["status", plan]);
    let done = record["tasks"].as_array().unwrap().iter().filter(|task| task["status"] == "completed");
    done.map(|task| task["id"].as_str().unwrap().to_owned()).collect()
}

/// The ids on the ticked lines of a Markdown plan.
fn ticked(text: &str) -> Vec<&str> {
    let lines = text.lines().filter_map(|line| line.strip_prefix("- [x] ").or(line.strip_prefix("- [X] ")));
    lines.filter_map(|line| line.split(' ').next()).collect()
}

/// The subjects of a branch's own commits, oldest first.
fn subjects(repo: &Repo, branch: &str) -> Vec<String> {
    repo.git(&["log", "--reverse", "--format=%s", &format!("main..{branch}")])
        .lines()
        .map(String::from)
        .collect()
}

/// Kills planward when it runs git with `word` among the arguments: before git does its work, or after.
fn killed_at(repo: &Repo, word: &str, after: bool, args: &[&str]) {
    let git = Repo::real_git().display().to_string();
    let work = if after { format!("{git} \"$@\"; ") } else { String::new() };
    let body =
        format!("case \" $* \" in *\" {word} \"*) {work}kill -9 $PPID; exit;; esac\nexec {git} \"$@\"");
    repo.script("../bin/git", &body);
    assert_eq!(repo.run(args).code, None);
    repo.script("../bin/git", &format!("exec {git} \"$@\""));
}
