//! Scratch repositories.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{env, fs};

use planward_core::Timestamp;
use serde_json::Value;
use tempfile::TempDir;

use super::{Ran, Terminal, run, scratch};

/// When commands run and commits are made, unless a test says otherwise.
pub const NOW: &str = "2025-06-01T12:00:00Z";

/// A plan with tasks 1.1, 1.2, 2.1 and 2.2.
pub const PLAN: &str = "\
# Implementation Plan: Login

## Phase 1: Form

- [ ] 1.1 Add the form
- [ ] 1.2 Check the fields

## Phase 2: Sessions

- [ ] 2.1 Store the session
- [ ] 2.2 Add logout
";

/// The time so many days before [`NOW`].
pub fn days_ago(days: i64) -> String {
    let now: Timestamp = NOW.parse().unwrap();
    Timestamp::from_unix_millis(now.unix_millis() - days * 86_400_000).unwrap().to_string()
}

/// A view of a folder in a sandbox: where commands run, at what time, and with what environment.
#[derive(Clone)]
pub struct Repo {
    pub dir: PathBuf,
    /// Holds the repository, `home`, and `bin`, which is first on PATH.
    pub sandbox: PathBuf,
    now: Option<String>,
    env: Vec<(String, OsString)>,
    keep: Arc<TempDir>,
}

impl Repo {
    /// A repository with one commit on `main`, made 400 days before [`NOW`].
    pub fn new() -> Self {
        let repo = Self::folder();
        repo.git(&["init", "--quiet", "--template=", "--initial-branch=main"]);
        repo.at(&days_ago(400)).commit("README.md", "A project.\n", "Begin");
        repo
    }

    /// An empty folder that is no repository.
    pub fn folder() -> Self {
        let keep = Arc::new(TempDir::with_prefix_in("planward-", scratch::root()).unwrap());
        let sandbox = keep.path().canonicalize().unwrap();
        for folder in ["repo", "home", "bin"] {
            fs::create_dir(sandbox.join(folder)).unwrap();
        }
        let settings =
            "[user]\nname = Ada\nemail = ada@example.com\n[maintenance]\nauto = false\n[gc]\nauto = 0\n";
        fs::write(sandbox.join("home/.gitconfig"), settings).unwrap();
        symlink(Self::real_git(), sandbox.join("bin/git")).unwrap();
        symlink(env!("CARGO_BIN_EXE_planward"), sandbox.join("bin/planward")).unwrap();
        Self { dir: sandbox.join("repo"), sandbox, now: Some(NOW.into()), env: Vec::new(), keep }
    }

    /// A repository on the branch `plan/login`, whose plan has the tasks of [`PLAN`] in `docs/plans/login.md`.
    pub fn with_plan() -> Self {
        let repo = Self::new();
        repo.commit("docs/plans/login.md", PLAN, "Plan the login");
        repo.ok(&["add", "docs/plans/login.md"]);
        repo.ok(&["start", "login"]);
        repo
    }

    /// The git under test: `PLANWARD_TEST_GIT`, or the first on PATH.
    pub fn real_git() -> PathBuf {
        let path = env::var_os("PATH").unwrap();
        let on_path = || env::split_paths(&path).map(|folder| folder.join("git")).find(|git| git.is_file());
        env::var_os("PLANWARD_TEST_GIT").map(PathBuf::from).or_else(on_path).unwrap()
    }

    /// The same place at another time.
    pub fn at(&self, time: &str) -> Self {
        Self { now: Some(time.into()), ..self.clone() }
    }

    /// The same place on the machine's own clock.
    pub fn on_the_clock(&self) -> Self {
        Self { now: None, ..self.clone() }
    }

    /// Another folder of the sandbox, from this one: a subfolder, a worktree or a clone.
    pub fn cd(&self, path: impl AsRef<Path>) -> Self {
        Self { dir: self.dir.join(path).canonicalize().unwrap(), ..self.clone() }
    }

    /// The same place with one more environment variable.
    pub fn env(&self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let mut repo = self.clone();
        repo.env.push((name.into(), value.as_ref().into()));
        repo
    }

    /// Any program, here, in the cleared environment.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut path = self.sandbox.join("bin").into_os_string();
        path.push(":");
        path.push(env::var_os("PATH").unwrap());
        let mut command = Command::new(program);
        command.current_dir(&self.dir).env_clear().env("PATH", path).env("HOME", self.sandbox.join("home"));
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CEILING_DIRECTORIES", &self.sandbox);
        command.env("PLANWARD_ACTOR", "ada").envs(self.env.iter().cloned());
        command
    }

    /// `planward ARGS`, not yet started.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_planward"));
        command.args(self.now.iter().flat_map(|now| ["--now", now])).args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        run(&mut self.command(args), input.as_ref())
    }

    /// Starts a command at a terminal.
    pub fn terminal(&self, args: &[&str]) -> Terminal {
        Terminal::start(self.command(args))
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).ok().stdout
    }

    /// Runs a command that must succeed, with `--json`.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.run(&[&["--json"], args].concat()).ok().json()
    }

    /// Runs a command that must be refused with `code`, a cause and a hint, and change nothing.
    /// Returns the cause and the hint.
    #[track_caller]
    pub fn refused(&self, args: &[&str], code: &str) -> String {
        let before = self.files();
        let error = &self.run(&[&["--json"], args].concat()).exits(1).json()["error"];
        assert_eq!(error["code"], code, "{error}");
        let [message, hint] = ["message", "hint"].map(|key| error[key].as_str().unwrap());
        assert!(!message.is_empty() && !hint.is_empty(), "{error}");
        self.assert_unchanged(&before);
        format!("{message}\n{hint}")
    }

    /// Runs git, whatever comes of it.
    pub fn try_git(&self, args: &[&str]) -> Ran {
        let mut git = self.program(Self::real_git());
        if let Some(now) = &self.now {
            let date = format!("@{} +0000", now.parse::<Timestamp>().unwrap().unix_millis() / 1000);
            git.env("GIT_AUTHOR_DATE", &date).env("GIT_COMMITTER_DATE", &date);
        }
        git.args(args).output().unwrap().into()
    }

    /// Runs git, which must succeed, and returns its output without the last line break.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        self.try_git(args).ok().stdout.trim_end().to_owned()
    }

    /// Runs shell lines, which must succeed, and returns their output.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        run(self.program("sh").args(["-ec", script]), b"").ok().stdout
    }

    /// The object that a revision names, if there is one.
    pub fn rev(&self, revision: &str) -> Option<String> {
        let ran = self.try_git(&["rev-parse", "--verify", "--quiet", revision]);
        (ran.code == Some(0)).then(|| ran.stdout.trim_end().to_owned())
    }

    /// Writes a file, with its folders, dated at this view's time.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        if let Some(now) = &self.now {
            let millis = now.parse::<Timestamp>().unwrap().unix_millis().cast_unsigned();
            fs::File::open(&path).unwrap().set_modified(UNIX_EPOCH + Duration::from_millis(millis)).unwrap();
        }
    }

    /// Writes an executable shell script, and returns its path.
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Never through a link such as `bin/git`, which leads out of the sandbox.
        let _ = fs::remove_file(&path);
        // Another process writes it: a file that this one had open when a test forked cannot be executed.
        run(self.program("tee").arg(&path), format!("#!/bin/sh\n{body}\n").as_bytes()).ok();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Runs the shell line `first` whenever the command calls git.
    pub fn before_git(&self, first: &str) {
        self.script("../bin/git", &format!("{first}\nexec {:?} \"$@\"", Self::real_git()));
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir.join(path)).unwrap()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.dir.join(path).symlink_metadata().is_ok()
    }

    /// Commits one file, and returns the commit.
    #[track_caller]
    pub fn commit(&self, path: &str, contents: &str, message: &str) -> String {
        if self.exists(path) {
            // `write` dates the file, so an edit of the same length can look unchanged to git.
            self.git(&["update-index", "--force-remove", "--", path]);
        }
        self.write(path, contents);
        self.git(&["add", "--", path]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Makes a branch from `main` with one commit, returns to `main`, and returns the commit.
    #[track_caller]
    pub fn branch(&self, name: &str) -> String {
        self.git(&["switch", "--quiet", "--create", name, "main"]);
        let file: String = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let commit = self.commit(&format!("{file}.txt"), name, "Do some work");
        self.git(&["switch", "--quiet", "main"]);
        commit
    }

    /// Every file here with its contents, `.git` included, but for git's objects and planward's cache.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = BTreeMap::new();
        let mut folders = vec![self.dir.clone()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let path = entry.path();
                if !entry.file_type().unwrap().is_dir() {
                    files.insert(path.clone(), fs::read(&path).unwrap_or_default());
                } else if !path.ends_with(".git/objects") && !path.ends_with(".git/planward/cache") {
                    folders.push(path);
                }
            }
        }
        files
    }

    #[track_caller]
    pub fn assert_unchanged(&self, before: &BTreeMap<PathBuf, Vec<u8>>) {
        let after = self.files();
        let changed: Vec<_> =
            before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).collect();
        assert!(changed.is_empty(), "these files changed: {changed:#?}");
    }

    /// `text` with the sandbox's path taken out, for a snapshot.
    pub fn portable(&self, text: &str) -> String {
        text.replace(self.sandbox.to_str().unwrap(), "$SANDBOX")
    }
}
