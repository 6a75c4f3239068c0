//! A repository whose branches' fates are known, and what commands cost in it.

use std::ffi::OsStr;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::cost::{Cost, measure};
use crate::history::{self, Shape, Truth};
use crate::shell::{self, Profile, Run, target};

const ROUNDS: usize = 7;

pub struct Site {
    planward: PathBuf,
    pub folder: PathBuf,
    /// What is known of each branch. Empty for a real repository.
    pub truths: Vec<Truth>,
}

/// The git folders of real repositories, from `git clone --mirror`, as `PLANWARD_MIRRORS` lists them.
pub fn mirrors() -> Vec<PathBuf> {
    env::var_os("PLANWARD_MIRRORS").map(|list| env::split_paths(&list).collect()).unwrap_or_default()
}

impl Site {
    pub fn new(branches: usize, base_commits: usize, is_tangled: bool) -> Result<Self> {
        let site = Self::empty()?;
        let shape =
            Shape { branches, base_commits, is_tangled, seed: 1, now: UNIX_EPOCH.elapsed()?.as_secs() };
        Ok(Self { truths: history::make(&site.folder, &shape)?, ..site })
    }

    /// It borrows the mirror's objects, and has the branch `plan/N` for each pull request N.
    pub fn of_pull_requests(mirror: &Path) -> Result<Self> {
        let site = Self::empty()?;
        site.git(&["init", "--quiet", "--initial-branch=main"]).read()?;
        let objects = mirror.join("objects").canonicalize().context("a mirror is a git folder")?;
        fs::write(site.folder.join(".git/objects/info/alternates"), format!("{}\n", objects.display()))?;
        let format = "--format=create refs/heads/plan/%(refname:lstrip=2) %(objectname)";
        let pulls = history::git(mirror, &["for-each-ref", format, "refs/pull/*/head"])
            .read()?
            .replace("/head ", " ");
        let base = history::git(mirror, &["rev-parse", "HEAD"]).read()?;
        let update = ["-c", "core.logAllRefUpdates=false", "update-ref", "--stdin"];
        site.feed(&update, &format!("{pulls}\ncreate refs/heads/main {base}\n"))?;
        site.git(&["pack-refs", "--all"]).read()?;
        site.git(&["read-tree", "main"]).read()?;
        Ok(site)
    }

    /// `PLANWARD_COMMAND` names a command to measure instead of a new release build.
    fn empty() -> Result<Self> {
        let planward = env::var_os("PLANWARD_COMMAND")
            .map_or_else(|| shell::planward(Profile::Release), |path| Ok(path.into()))?;
        let folder = target().join("bench/cleanup");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(Self { planward, folder, truths: Vec::new() })
    }

    /// Runs git with `input` on its standard input, and returns its output.
    pub fn feed(&self, arguments: &[&str], input: &str) -> Result<String> {
        let file = self.folder.join(".git/input");
        fs::File::create(&file)?.write_all(input.as_bytes())?;
        self.git(arguments).stdin(fs::File::open(file)?).read()
    }

    /// Removes all that an earlier call left: the cache, and the objects of its replays.
    pub fn forget(&self) -> Result<()> {
        let objects = fs::read_dir(self.folder.join(".git/objects"))?.flatten();
        let loose = objects.filter(|entry| entry.file_name().len() == 2).map(|entry| entry.path());
        for folder in loose.chain([self.folder.join(".git/planward")]).filter(|folder| folder.exists()) {
            fs::remove_dir_all(folder)?;
        }
        Ok(())
    }

    /// Fails unless a cleanup finds exactly the merged branches. Returns the number of git processes.
    pub fn check_preview(&self) -> Result<usize> {
        let trace = self.folder.join(".git/trace");
        let report = self.planward(&["cleanup", "--json"]).env("GIT_TRACE", &trace).read()?;
        let report: Value = serde_json::from_str(&report)?;
        let merged =
            report["items"].as_array().context("no items")?.iter().filter(|item| item["merged"] == true);
        let mut expected: Vec<&str> =
            self.truths.iter().filter(|truth| truth.is_merged()).map(|truth| &*truth.branch).collect();
        expected.sort_unstable();
        ensure!(merged.map(|item| &item["branch"]).eq(&expected), "not every branch was judged rightly");
        Ok(fs::read_to_string(trace)?.matches("built-in: git").count())
    }

    pub fn planward(&self, arguments: &[&str]) -> Command {
        self.command(&self.planward, arguments)
    }

    pub fn git(&self, arguments: &[&str]) -> Command {
        history::git(&self.folder, arguments)
    }

    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = shell::command(program, arguments);
        history::isolate(&mut command, &self.folder);
        // Without the user's own settings, no notice can leave the machine.
        let home: &Path = &self.folder.join(".git/home");
        command.env("HOME", home).env("XDG_CONFIG_HOME", home);
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PLANWARD_")) {
            command.env_remove(name);
        }
        command
    }
}

/// Each command's fastest round. They take turns, so that a busy moment hits all alike. `prepare` gets the
/// position of the command that is next.
pub fn best_of<const N: usize>(
    mut commands: [Command; N],
    prepare: impl Fn(usize) -> Result<()>,
) -> Result<[Cost; N]> {
    let mut best = [Cost::MAX; N];
    for _ in 0..ROUNDS {
        for (index, (command, best)) in commands.iter_mut().zip(&mut best).enumerate() {
            prepare(index)?;
            let cost = measure(command)?;
            if cost.seconds < best.seconds {
                *best = cost;
            }
        }
    }
    Ok(best)
}
