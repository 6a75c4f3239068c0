//! The commands that are stopped at every step, each with the repository that it starts from.

use crate::faults::survives_every_fault;
use crate::harness::{Repo, days_ago};

/// The plan `login`, checked out, with two tasks done and committed.
fn plan_in_progress() -> Repo {
    let repo = Repo::with_plan();
    for (task, file) in [("1.1", "form.txt"), ("1.2", "fields.txt")] {
        repo.ok(&["task", "done", task]);
        repo.git(&["add", "docs"]);
        repo.commit(file, task, &format!("[login] task {task}: work"));
    }
    repo
}

/// Leaves a staged, an edited and an untracked file, each with contents that no commit has.
fn leave_uncommitted_work(repo: &Repo) {
    repo.write("form.txt", "only staged\n");
    repo.git(&["add", "form.txt"]);
    repo.write("form.txt", "only on the disk\n");
    repo.write("notes/idea.txt", "untracked\n");
    repo.sh("chmod 600 notes/idea.txt");
}

fn on_main(repo: Repo) -> Repo {
    repo.git(&["switch", "--quiet", "main"]);
    repo
}

#[test]
fn archiving_the_current_branch() {
    let repo = plan_in_progress();
    leave_uncommitted_work(&repo);
    survives_every_fault(&repo, &["abandon", "login", "--archive"]);
}

#[test]
fn deleting() {
    survives_every_fault(
        &on_main(plan_in_progress()),
        &["abandon", "login", "--delete", "--confirm-name", "login"],
    );
}

#[test]
fn recovering_uncommitted_work() {
    let repo = plan_in_progress();
    leave_uncommitted_work(&repo);
    repo.ok(&["archive"]);
    survives_every_fault(&repo, &["recover", "login"]);
}

#[test]
fn starting_another_plan() {
    let repo = plan_in_progress();
    repo.ok(&["task", "done", "2.1"]);
    repo.git(&["branch", "plan/next", "main"]);
    survives_every_fault(&repo, &["start", "next"]);
}

fn publish(repo: &Repo) {
    repo.git(&["init", "--quiet", "--bare", "--template=", "--initial-branch=main", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.git(&["push", "--quiet", "--all", "--set-upstream", "origin"]);
}

#[test]
fn archiving_a_published_branch() {
    let repo = on_main(plan_in_progress());
    publish(&repo);
    survives_every_fault(&repo, &["archive", "login"]);
}

/// A published branch that was last worked on 300 days ago, and a view of that day.
fn idle_plan() -> (Repo, Repo) {
    let repo = Repo::new();
    let long_ago = repo.at(&days_ago(300));
    long_ago.branch("plan/idle");
    publish(&long_ago);
    (repo, long_ago)
}

#[test]
fn cleaning_up_an_idle_plan() {
    survives_every_fault(&idle_plan().0, &["cleanup", "--auto", "--confirm"]);
}

#[test]
fn cleaning_up_an_expired_archive() {
    let (repo, long_ago) = idle_plan();
    long_ago.ok(&["archive", "idle"]);
    survives_every_fault(&repo, &["cleanup", "--auto", "--confirm"]);
}

#[test]
fn rolling_back() {
    survives_every_fault(&plan_in_progress(), &["rollback", "task", "1.1"]);
}

#[test]
fn salvaging() {
    survives_every_fault(&plan_in_progress(), &["abandon", "login", "--salvage", "--tasks", "1.1"]);
}

#[test]
fn replanning() {
    let repo = plan_in_progress();
    repo.write("docs/plan-outputs/login/plan/context.json", "{}");
    survives_every_fault(&repo, &["replan", "login"]);
}

/// An agent's worktree, 300 days old, with uncommitted and ignored files, and locked by its ended process.
fn abandoned_worktree() -> Repo {
    let repo = Repo::new();
    let long_ago = repo.at(&days_ago(300));
    long_ago.commit(".gitignore", ".env\n.claude/\n", "Ignore");
    let lock = ["--lock", "--reason", "claude session fix (pid 2147483647)"];
    long_ago.git(
        &[&["worktree", "add", "--quiet", "-b", "worktree-fix", ".claude/worktrees/fix"], &lock[..]].concat(),
    );
    let worktree = long_ago.cd(".claude/worktrees/fix");
    worktree.commit("form.txt", "committed\n", "Work");
    leave_uncommitted_work(&worktree);
    worktree.write(".env", "ignored\n");
    worktree.sh("touch -t 202001010000 form.txt notes/idea.txt");
    repo
}

const PUT_AWAY: &[&str] = &["cleanup", "--worktrees", "--auto", "--confirm"];

#[test]
fn putting_a_worktree_away() {
    survives_every_fault(&abandoned_worktree(), PUT_AWAY);
}

#[test]
fn recovering_a_worktree() {
    let repo = abandoned_worktree();
    repo.ok(PUT_AWAY);
    survives_every_fault(&repo, &["recover", "fix"]);
}
