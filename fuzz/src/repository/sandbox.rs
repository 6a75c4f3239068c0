//! A temporary folder in which a scenario runs on real git. No fuzzed input comes here.

#[path = "../../../cli/src/host/driver/files.rs"]
#[allow(dead_code, reason = "only the command writes many files at once")]
mod files;
#[path = "../../../cli/src/host/driver/process.rs"]
mod process;

use std::process::{Command, Stdio};
use std::time::SystemTime;

use planward_core::{Call, Outcome, Timestamp};
use tempfile::TempDir;

const PRELUDE: &str = include_str!("../../../conformance/src/scenarios/prelude.sh");

pub struct Sandbox {
    _guard: TempDir,
    pub home: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let guard = TempDir::new().unwrap();
        Self { home: guard.path().canonicalize().unwrap().to_str().unwrap().into(), _guard: guard }
    }

    /// Keeps git from the user's settings and repositories.
    fn environment(&self) -> Vec<(String, String)> {
        let folders = ["HOME", "XDG_CONFIG_HOME", "GIT_CEILING_DIRECTORIES"].map(|name| (name, &*self.home));
        let all = folders.into_iter().chain([("GIT_CONFIG_NOSYSTEM", "1")]);
        all.map(|(name, value)| (name.into(), value.into())).collect()
    }

    pub fn shell(&self, folder: &str, script: &str, now: Timestamp) {
        let date = format!("@{} +0000", now.unix_millis() / 1000);
        let status = Command::new("sh")
            .args(["-ec", &format!("{PRELUDE}\n{script}")])
            .current_dir(format!("{}/{folder}", self.home))
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(self.environment())
            .envs([("GIT_AUTHOR_DATE", &date), ("GIT_COMMITTER_DATE", &date)])
            .stdout(Stdio::null())
            .status();
        assert!(status.unwrap().success(), "`{script}` failed");
    }

    pub fn perform(&self, call: &Call) -> Outcome {
        let at = |place, call: &dyn Fn(&std::path::Path) -> _| files::at(place, "use", call);
        match call {
            Call::Git(git) => {
                let mut git = git.clone();
                git.env.extend(self.environment().into_iter().map(|(name, value)| (name, Some(value))));
                process::git(&git)
            }
            Call::ReadFile { path, limit } => at(path, &|path| files::read(path, *limit)),
            Call::List { path } => at(path, &files::list),
            Call::Stat { path } => at(path, &files::stat),
            Call::WriteFile { path, contents, .. } => {
                at(path, &|path| files::replace(path, &contents.0, false))
            }
            Call::Append { path, contents } => at(path, &|path| files::append(path, &contents.0)),
            Call::Move { from, to } => at(from, &|from| files::rename(from, &files::path(to))),
            Call::Remove { path, recursive } => at(path, &|path| files::remove(path, *recursive)),
            Call::MakeDir { path } => at(path, &files::make_dir),
            Call::IsAlive { pid } => Outcome::Alive { alive: crate::os::is_alive(*pid) },
            Call::Sleep { .. } => Outcome::Done,
        }
    }
}

/// What `files` takes a file's time for. It is always the same, so that a finding can be repeated.
fn timestamp(_: SystemTime) -> Timestamp {
    Timestamp::default()
}
