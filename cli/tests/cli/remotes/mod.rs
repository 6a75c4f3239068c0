//! Archives on a bare remote that other people push to.

mod archiving;
mod expiry;
mod faults;
mod recovery;
mod scale;
mod undo;
mod weekly;

use std::cell::Cell;

use serde_json::Value;

use crate::harness::{Repo, days_ago};

const BRANCH: &str = "refs/heads/plan/login";
const TAG: &str = "refs/tags/archive/abandoned-login";
const BACKUP: &str = "refs/planward/backups/abandoned-login";
const STATE: &str = "refs/planward/state";
const CLEANUP: &[&str] = &["cleanup", "--auto", "--confirm"];
const WITH_REMOTE: &[&str] = &["cleanup", "--auto", "--confirm", "--remote"];
const WEEKLY: &[&str] = &["cleanup", "--auto", "--confirm", "--remote", "--require-warning"];

/// A repository, on `main`, and its remote.
struct Team {
    repo: Repo,
    origin: Repo,
    jobs: Cell<u32>,
}

impl Team {
    fn new() -> Self {
        let repo = Repo::new();
        repo.git(&["init", "--quiet", "--bare", "--template=", "--initial-branch=main", "../origin.git"]);
        let origin = repo.cd("../origin.git");
        repo.git(&["remote", "add", "origin", &format!("file://{}", origin.dir.display())]);
        repo.git(&["push", "--quiet", "--set-upstream", "origin", "main"]);
        Self { repo, origin, jobs: Cell::new(0) }
    }

    /// With `plan/login` published, and its tip.
    fn with_login() -> (Self, String) {
        let team = Self::new();
        let tip = team.publish(&team.repo, "plan/login");
        (team, tip)
    }

    /// With `plan/login` published so many days ago, and its tip.
    fn with_idle_login(days: i64) -> (Self, String) {
        let team = Self::new();
        let tip = team.publish(&team.repo.at(&days_ago(days)), "plan/login");
        (team, tip)
    }

    /// The fresh clone of a job that runs so many days ago.
    fn job(&self, days: i64) -> Repo {
        let number = self.jobs.replace(self.jobs.get() + 1);
        self.clone(&format!("job-{number}"), &["--single-branch"]).at(&days_ago(days))
    }

    fn shared(&self, file: &str) -> String {
        self.origin.git(&["show", &format!("{STATE}:{file}")])
    }

    fn publish(&self, from: &Repo, branch: &str) -> String {
        let tip = from.branch(branch);
        from.git(&["push", "--quiet", "--set-upstream", "origin", branch]);
        tip
    }

    /// A fresh clone, which has only the objects that it asked for.
    fn clone(&self, name: &str, options: &[&str]) -> Repo {
        let (url, folder) = (format!("file://{}", self.origin.dir.display()), format!("../{name}"));
        self.repo.git(&[&["clone", "--quiet", "--template="], options, &[&url, &folder]].concat());
        self.repo.cd(folder)
    }

    /// A teammate's clone with a commit on `plan/login` that is not pushed yet, and that commit.
    fn teammate(&self) -> (Repo, String) {
        let clone = self.clone("teammate", &["--branch", "plan/login"]);
        let commit = clone.commit("theirs.txt", "theirs", "Add a teammate's work");
        (clone, commit)
    }

    fn teammate_pushes(&self) -> String {
        let (clone, commit) = self.teammate();
        clone.git(&["push", "--quiet"]);
        commit
    }

    /// The remote's refs, but for `main`.
    fn remote_refs(&self) -> Vec<String> {
        let refs = self.origin.git(&["for-each-ref", "--format=%(refname)"]);
        refs.lines().filter(|name| *name != "refs/heads/main").map(String::from).collect()
    }

    /// Runs `script` in place of planward's first push. There, `"$git" "$@"` is that push.
    fn at_first_push(&self, script: &str) {
        let (git, mark) = (Repo::real_git(), self.repo.sandbox.join("pushed"));
        let (git, mark) = (git.display(), mark.display());
        let body = format!(
            "git='{git}'\nif [ \"$1\" = push ] && mkdir '{mark}' 2>/dev/null; then\n{script}\nexit\nfi\nexec \"$git\" \"$@\""
        );
        self.repo.script("../bin/git", &body);
    }

    fn go_offline(&self) {
        self.repo.git(&["remote", "set-url", "origin", "../nowhere.git"]);
    }

    fn without_atomic_pushes(&self) {
        self.origin.git(&["config", "receive.advertiseAtomic", "false"]);
    }
}

/// Each item of a cleanup as `plan action: reason`.
fn verdicts(report: &Value) -> Vec<String> {
    let words = |item: &Value| ["plan", "action", "reason"].map(|key| item[key].as_str().unwrap().to_owned());
    let items = report["items"].as_array().unwrap().iter().map(words);
    items.map(|[plan, action, reason]| format!("{plan} {action}: {reason}")).collect()
}

/// Runs a cleanup, whose first item must start like this.
#[track_caller]
fn expect(repo: &Repo, args: &[&str], start: &str) {
    let verdicts = verdicts(&repo.json(args));
    assert!(verdicts.first().is_some_and(|first| first.starts_with(start)), "{start:?} in {verdicts:#?}");
}

/// The commit that a ref leads to.
fn commit_of(repo: &Repo, name: &str) -> Option<String> {
    repo.rev(&format!("{name}^{{commit}}"))
}

/// Runs a command that the remote must stop, and returns the cause and the hint. No ref here may change.
#[track_caller]
fn stopped(repo: &Repo, args: &[&str]) -> String {
    let refs = || repo.git(&["for-each-ref", "refs/heads", "refs/tags", "refs/planward"]);
    let before = refs();
    let error = &repo.run(&[&["--json"], args].concat()).exits(1).json()["error"];
    assert_eq!(error["code"], "remote", "{error}");
    assert_eq!(refs(), before);
    assert!(!repo.exists(".git/planward/journal.json") && !repo.exists(".git/planward/plans"));
    let [message, hint] = ["message", "hint"].map(|key| error[key].as_str().unwrap());
    assert!(hint.contains("--local"), "{hint}");
    format!("{message}\n{hint}")
}

/// Makes the command's calls of git countable, and returns the way to list their subcommands.
fn log_git(repo: &Repo) -> impl Fn() -> Vec<String> + use<> {
    let log = repo.sandbox.join("git.log");
    repo.script(
        "../bin/git",
        &format!("echo \"$1\" >>'{}'\nexec '{}' \"$@\"", log.display(), Repo::real_git().display()),
    );
    move || std::fs::read_to_string(&log).unwrap_or_default().lines().map(String::from).collect()
}
