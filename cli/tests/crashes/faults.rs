//! Kills a command, or fails one of its system calls, at each point in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::{env, fs};

use crate::harness::{NOW, Ran, Repo};
use crate::outcome::{Outcome, Work};

/// The calls with which the command starts a process, or makes a change to a file count.
const CALLS: &str = "?clone,?clone3,?vfork,?rename,?renameat,?renameat2,?unlink,?rmdir,fdatasync";
const FAULTS: [&str; 2] = ["signal=KILL", "error=ENOSPC"];

/// One call of a clean run: its name, and which of that name it is.
type Point = (String, usize);

/// Runs `args` from the same start once for each fault at each point.
pub fn survives_every_fault(repo: &Repo, args: &[&str]) {
    // This is also who signs when git cannot be asked, so that fault does not change the objects' ids.
    let repo = &repo.env("GIT_COMMITTER_NAME", "planward").env("GIT_COMMITTER_EMAIL", "planward@localhost");
    repo.git(&["branch", "plan/bystander", "main"]);
    let start = Start::keep(repo);
    let (before, work) = (Outcome::of(repo), Work::of(repo));
    let points = trace(repo, args);
    let after = Outcome::of(repo);
    assert_ne!(before, after, "the command does nothing");

    let (mut finished, mut rolled_back, mut seen) = (0, 0, BTreeSet::new());
    for ((call, number), fault) in points.iter().flat_map(|point| FAULTS.map(|fault| (point, fault))) {
        start.restore();
        let stopped = strace(repo, &format!("--inject={call}:{fault}:when={number}"), args);
        if missed_its_point(repo) {
            continue;
        }
        // This shows only if the test fails.
        eprintln!("--- {fault} at {call} {number}\n{}", stopped.text());
        assert!(matches!(stopped.code, None | Some(0 | 1)), "the command crashed");

        if !seen.insert((stopped.code, stopped.stdout.clone(), what_is_left(repo))) {
            continue;
        }

        let is_pending = repo.exists(".git/planward/journal.json");
        assert_eq!(!repo.json(&["status"])["pending"].is_null(), is_pending);
        eprintln!("{}", repo.run(&["pin", "bystander"]).ok().text());
        assert!(!repo.exists(".git/planward/journal.json"));
        work.assert_survives_gc(repo);

        let outcome = Outcome::of(repo);
        if outcome == after {
            finished += 1;
            continue;
        }
        // A cleanup holds the plans that it cannot handle, and goes on.
        let claims_success = stopped.code == Some(0) && !stopped.stdout.contains(" held");
        assert!(!claims_success, "it claimed success, but left {outcome:#?}\nand not {after:#?}");
        // A push cannot be taken back, so the remote alone may be ahead.
        assert_eq!(outcome.local, before.local, "neither finished nor rolled back; finished is {after:#?}");
        repo.run(args).ok();
        work.assert_survives_gc(repo);
        rolled_back += 1;
    }
    assert!(
        finished > 0 && rolled_back > 0,
        "the faults missed: {finished} finished, {rolled_back} rolled back"
    );
}

/// All that the next command could find. Many faults leave the same files, which are then checked only once.
fn what_is_left(repo: &Repo) -> Vec<(String, Vec<u8>)> {
    let files = repo.files().into_iter().filter_map(|(path, contents)| {
        let mode = path.symlink_metadata().unwrap().mode();
        let name = path.strip_prefix(&repo.dir).unwrap().to_str().unwrap();
        // Some names and contents have the command's own random id, or the times of files.
        let (name, contents) = match name.strip_prefix(".git/planward/") {
            Some(own) if own.starts_with("scratch/checkpoints") => ("checkpoint", Vec::new()),
            Some(own) if own.starts_with("scratch/") => return None,
            Some(own) if own.starts_with("lock") => ("lock", Vec::new()),
            Some(own) if own.starts_with("plans/") => (own, contents),
            Some(own) => (own.split('/').next().unwrap(), contents.len().to_string().into()),
            None if name == ".git/index" => (name, repo.git(&["ls-files", "--stage"]).into()),
            None => (name, contents),
        };
        Some((format!("{name} {mode:o}"), contents))
    });
    let remote = repo.try_git(&["ls-remote", "../remote.git"]).stdout;
    files.chain([(remote, Vec::new())]).collect()
}

/// The points of a clean run, from the taking of the lock on. Until then nothing was written.
fn trace(repo: &Repo, args: &[&str]) -> Vec<Point> {
    strace(repo, "--quiet=all", args).ok();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let (mut points, mut is_writing) = (Vec::new(), false);
    for line in fs::read_to_string(repo.sandbox.join("trace")).unwrap().lines() {
        let Some((call, arguments)) = line.split_once('(').filter(|(call, _)| !call.contains(' ')) else {
            continue;
        };
        let count = counts.entry(call.into()).or_default();
        *count += 1;
        is_writing |= arguments.contains("journal.json");
        let is_lock = arguments.contains("planward/lock") && points.is_empty();
        if (is_writing || is_lock) && !arguments.contains("CLONE_THREAD") {
            points.push((call.into(), *count));
        }
    }
    points
}

/// Which thread starts which git varies a little, and with it the count of the calls.
fn missed_its_point(repo: &Repo) -> bool {
    let trace = fs::read_to_string(repo.sandbox.join("trace")).unwrap();
    let calls: Vec<&str> = trace.lines().filter(|line| !line.starts_with(['+', '-'])).collect();
    let hit = calls.iter().position(|line| line.contains("(INJECTED)")).unwrap_or(calls.len() - 1);
    calls[hit].contains("CLONE_THREAD") || !calls[..=hit].iter().any(|line| line.contains("planward/lock"))
}

/// Returns once the command has ended, and every git that it started.
fn strace(repo: &Repo, option: &str, args: &[&str]) -> Ran {
    // Each git inherits descriptor 3, so the output stays open while one of them outlives the command.
    let mut strace = repo.program("sh");
    strace.args(["-c", r#"exec "$@" 3>&1"#, "sh"]);
    strace.arg(env::var_os("PLANWARD_TEST_STRACE").unwrap_or("strace".into()));
    strace.args([&format!("--trace={CALLS}"), option, "--output"]).arg(repo.sandbox.join("trace"));
    strace.args([env!("CARGO_BIN_EXE_planward"), "--now", NOW]).args(args).output().unwrap().into()
}

/// A copy of the repository and its remote, which is put back in the same place: git stores absolute paths.
pub struct Start<'a>(&'a Repo);

impl<'a> Start<'a> {
    pub fn keep(repo: &'a Repo) -> Self {
        Self(repo).shell("mkdir -p start remote.git && cp -a repo remote.git start/");
        Self(repo)
    }

    pub fn restore(&self) {
        self.shell("rm -rf repo remote.git && cp -a start/repo start/remote.git .");
    }

    fn shell(&self, script: &str) {
        let output = self.0.program("sh").current_dir(&self.0.sandbox).args(["-c", script]).output().unwrap();
        Ran::from(output).ok();
    }
}
