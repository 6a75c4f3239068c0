//! Stops git itself, at each file of a checkout, in every command that moves a worktree.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::faults::Start;
use crate::harness::{NOW, Ran, Repo};
use crate::outcome::{Outcome, Work};

// What the smudge filter does from its Nth file on.
const FAILS: &str = "exit 1";
const KILLS_GIT: &str = "kill -KILL $PPID; exit 1";
const CTRL_C: &str = "kill -INT 0";
const KILLS_ALL: &str = "kill -KILL 0";

/// The plan `login`, checked out with two tasks done. Its branch and the base each have files that the
/// other lacks or has changed, and all of those go through a filter.
fn plan_in_progress() -> Repo {
    let repo = Repo::new();
    let filter = repo.script("../bin/smudge", r#"[ ! -f "$HOME/fault" ] || . "$HOME/fault"; exec cat"#);
    for (key, value) in [("clean", "cat"), ("smudge", filter.to_str().unwrap()), ("required", "true")] {
        repo.git(&["config", &format!("filter.test.{key}"), value]);
    }
    repo.write(".git/info/attributes", "*.bin filter=test\n");
    repo.commit("assets/both.bin", "first\n", "Add an asset");
    repo.commit("assets/other.bin", "first\n", "Add another");
    repo.commit("docs/plans/login.md", crate::harness::PLAN, "Plan the login");
    repo.ok(&["add", "docs/plans/login.md"]);
    repo.ok(&["start", "login"]);
    repo.commit("assets/both.bin", "the plan's\n", "[login] task 1.1: work");
    repo.commit("assets/own.bin", "own\n", "[login] task 1.1: more work");
    repo.commit("form.bin", "form\n", "[login] task 1.2: work");
    repo.sh("planward task done 1.1; planward task done 1.2; git commit -qam Progress"
        .replace("planward", &format!("planward --now {NOW}"))
        .as_str());
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("assets/other.bin", "the base's\n", "Change an asset");
    repo.commit("new/base.bin", "base\n", "Add to the base");
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.git(&["branch", "plan/bystander", "main"]);
    repo.sh("chmod 600 assets/both.bin");
    repo
}

fn with_uncommitted_work() -> Repo {
    let repo = plan_in_progress();
    repo.sh("echo staged > form.bin; git add form.bin; echo 'on the disk' > form.bin; rm README.md
        mkdir keys; echo secret > keys/key.bin; chmod 600 keys/key.bin; echo note > assets/note");
    repo
}

/// In a process group of its own, as a shell starts it.
fn in_group(mut command: Command) -> Ran {
    command.process_group(0).output().unwrap().into()
}

/// Root may write anywhere, so it gives that right up.
fn bound_by_permissions(repo: &Repo, args: &[&str]) -> Ran {
    if repo.dir.metadata().unwrap().uid() != 0 {
        return repo.run(args);
    }
    let mut command = repo.program("setpriv");
    command.args(["--bounding-set=-dac_override", "planward", "--now", NOW]).args(args);
    command.output().unwrap().into()
}

fn survives_git_stopping(repo: &Repo, args: &[&str]) {
    let start = Start::keep(repo);
    let (before, work) = (Outcome::of(repo), Work::of(repo));
    repo.ok(args);
    let after = Outcome::of(repo);
    let check = |what: &str, stopped: &Ran| {
        eprintln!("--- {what}\n{}", stopped.text());
        let outcome = Outcome::of(repo);
        // A killed revert is finished by the next command, since it overwrites nothing.
        if what.starts_with(KILLS_ALL) && outcome == after {
            return;
        }
        work.assert_survives_gc(repo);
        assert_eq!(outcome, before, "{what}: it is not as it was found");
        repo.ok(args);
        assert_eq!(Outcome::of(repo), after, "{what}: the second try");
    };

    for fault in [FAILS, KILLS_GIT, CTRL_C, KILLS_ALL] {
        for file in 1.. {
            start.restore();
            let count = r#"echo >> "$HOME/count"; [ $(wc -l < "$HOME/count") -lt"#;
            repo.write("../home/count", "");
            repo.write("../home/fault", format!("{count} {file} ] || {{ {fault}; }}\n"));
            let stopped = in_group(repo.command(args));
            repo.sh("rm ../home/fault");
            if repo.read("../home/count").len() < file {
                assert!(file > 1, "the command checks nothing out");
                break;
            }
            assert_eq!(stopped.code, [FAILS, KILLS_GIT].contains(&fault).then_some(1), "{}", stopped.text());
            if fault == KILLS_ALL {
                repo.sh("rm -f .git/index.lock");
                repo.ok(&["pin", "bystander"]);
            }
            check(&format!("{fault} at file {file}"), &stopped);
        }
    }

    start.restore();
    repo.sh("chmod 555 assets");
    let stopped = bound_by_permissions(repo, args).exits(1);
    repo.sh("chmod 755 assets");
    check("a folder that cannot be written", &stopped);
}

#[test]
fn archiving() {
    survives_git_stopping(&with_uncommitted_work(), &["archive", "login"]);
}

#[test]
fn deleting() {
    survives_git_stopping(
        &with_uncommitted_work(),
        &["abandon", "login", "--delete", "--confirm-name", "login"],
    );
}

#[test]
fn salvaging() {
    survives_git_stopping(&with_uncommitted_work(), &["abandon", "login", "--salvage", "--tasks", "1.2"]);
}

#[test]
fn replanning() {
    survives_git_stopping(&with_uncommitted_work(), &["replan", "login"]);
}

#[test]
fn restarting() {
    survives_git_stopping(&with_uncommitted_work(), &["restart", "login"]);
}

#[test]
fn recovering() {
    let repo = with_uncommitted_work();
    repo.ok(&["archive"]);
    survives_git_stopping(&repo, &["recover", "login"]);
}

#[test]
fn starting_another_plan() {
    let repo = plan_in_progress();
    repo.ok(&["task", "done", "2.1"]);
    repo.git(&["branch", "plan/next", "main"]);
    repo.write("draft", "carried along\n");
    survives_git_stopping(&repo, &["start", "next"]);
}

#[test]
fn rolling_back() {
    let repo = plan_in_progress();
    repo.write("draft", "untouched\n");
    survives_git_stopping(&repo, &["rollback", "task", "1.1"]);
}

#[test]
fn undoing_an_archive() {
    let repo = with_uncommitted_work();
    repo.ok(&["archive"]);
    survives_git_stopping(&repo, &["undo", "--plan", "login"]);
}

#[test]
fn undoing_a_rollback() {
    let repo = plan_in_progress();
    repo.ok(&["rollback", "task", "1.1"]);
    survives_git_stopping(&repo, &["undo", "--plan", "login"]);
}
