//! `cleanup` on many branches and on a long history, beside git alone and beside worktrunk.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::history::{self, Shape, Truth};
use crate::shell::{self, Profile, Run, target};

const ROUNDS: usize = 7;
const DRY_RUN: &[&str] = &["cleanup", "--auto", "--dry-run"];
/// The least that any tool must ask git in order to know the branches' ages.
const LIST_REFS: &[&str] = &["for-each-ref", "--format=%(objectname) %(committerdate:unix) %(refname)"];

/// Branches, other commits on the base, and whether it is tangled. The bounds are for the plain ones.
const HISTORIES: [(usize, usize, bool); 5] = [
    (200, 200, false),
    (1_000, 1_000, false),
    (10_000, 10_000, false),
    (10_000, 10_000, true),
    (200, 100_000, true),
];

const MAX_TIMES_LISTING: f64 = 15.0;
const MAX_MEGABYTES: f64 = 300.0;
/// Of the time for each branch, from 1,000 branches to 10,000.
const MAX_SLOWDOWN: f64 = 1.25;
const MIN_TIMES_PEER: [f64; 2] = [40.0, 3.0];
const MIN_TIMES_SCRIPT: f64 = 2.0;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: f64,
}

/// A generated repository, and the command to measure in it.
struct Site {
    planward: PathBuf,
    folder: PathBuf,
    truths: Vec<Truth>,
}

pub fn preview() -> Result<()> {
    println!(
        "branches  commits  history    cleanup      CPU   status  for-each-ref  without dates  processes  memory"
    );
    let mut rows = Vec::new();
    for (branches, base_commits, is_tangled) in HISTORIES {
        let site = Site::new(branches, base_commits, is_tangled)?;
        let history = if is_tangled { "tangled" } else { "plain" };
        let processes = site.check_preview()?;
        let commands = [
            site.planward(DRY_RUN),
            site.planward(&["status"]),
            site.git(LIST_REFS),
            site.git(&["for-each-ref"]),
        ];
        let [cleanup, status, dated, plain] = best_of(commands)?;
        let times = [dated, plain].map(|git| cleanup.seconds / git.seconds);
        let [ms, cpu, status] = [cleanup.seconds, cleanup.cpu_seconds, status.seconds].map(|time| time * 1e3);
        println!(
            "{branches:>8}{base_commits:>9}{history:>9}{ms:>8.0} ms{cpu:>6.0} ms{status:>6.0} ms{:>13.1}×{:>14.1}×{processes:>11}{:>5.0} MB",
            times[0], times[1], cleanup.megabytes
        );
        rows.push((cleanup, times[0], processes));
    }
    let ((thousand, _, few), (many, times, processes)) = (rows[1], rows[2]);
    ensure!(times <= MAX_TIMES_LISTING, "10,000 branches took over {MAX_TIMES_LISTING} times for-each-ref");
    ensure!(many.megabytes < MAX_MEGABYTES, "10,000 branches took over {MAX_MEGABYTES} MB");
    ensure!(processes <= few, "more branches took more processes");
    ensure!(many.seconds <= thousand.seconds * 10.0 * MAX_SLOWDOWN, "the time grew faster than the branches");
    Ok(())
}

pub fn beside_worktrunk() -> Result<()> {
    let Ok(version) = shell::command("wt", ["--version"]).read() else {
        println!("skipped: there is no `wt` on PATH (cargo install worktrunk)");
        return Ok(());
    };
    let site = Site::new(1_000, 1_000, false)?;
    let prune = || site.command("wt", &["step", "prune", "--dry-run", "--min-age=0s"]);
    let first = measure(&mut prune())?;
    let [ours, cached] = best_of([site.planward(DRY_RUN), prune()])?;
    site.check_preview()?;
    let output = prune().output()?;
    let listed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let listed: Vec<&str> = listed.split(|c: char| !c.is_alphanumeric() && !"/-".contains(c)).collect();
    let merged = || site.truths.iter().filter(|truth| truth.is_merged());
    let found = merged().filter(|truth| listed.contains(&&*truth.branch)).count();

    let times = [first, cached].map(|peer| peer.seconds / ours.seconds);
    println!("planward: {:.3} s, and all {} merged branches", ours.seconds, merged().count());
    println!(
        "{version}: {:.1} s ({:.0}×), then {:.2} s ({:.1}×), and {found}",
        first.seconds, times[0], cached.seconds, times[1]
    );
    ensure!(
        times[0] >= MIN_TIMES_PEER[0] && times[1] >= MIN_TIMES_PEER[1],
        "the lead is under {MIN_TIMES_PEER:?}"
    );
    Ok(())
}

pub fn archiving() -> Result<()> {
    let site = Site::new(1_000, 1_000, false)?;
    let began = Instant::now();
    for Truth { branch, .. } in &site.truths {
        site.git(&["tag", "-a", "-m", "Archived", &format!("archive/{branch}"), branch]).read()?;
        site.git(&["branch", "-D", branch]).read()?;
    }
    let script = began.elapsed().as_secs_f64();

    let site = Site::new(1_000, 1_000, false)?;
    let tips = site.git(&["for-each-ref", "--format=%(objectname)", "refs/heads/plan"]).read()?;
    let confirm = ["cleanup", "--auto", "--confirm", "--older-than", "0days"];
    let ours = measure(&mut site.planward(&confirm))?;
    site.git(&["gc", "--quiet", "--prune=now"]).read()?;
    let archives: Value = serde_json::from_str(&site.planward(&["recover", "--list", "--json"]).read()?)?;
    let archives = archives["archives"].as_array().context("no archives")?;
    let kept: Vec<&str> = archives.iter().filter_map(|archive| archive["commit"].as_str()).collect();
    ensure!(kept == tips.lines().collect::<Vec<_>>(), "the archives do not hold the branches' tips");
    for Truth { branch, .. } in site.truths.iter().step_by(100) {
        site.planward(&["recover", branch]).read()?;
    }

    let times = script / ours.seconds;
    println!(
        "1,000 branches: git tag and git branch -D {script:.1} s, planward {:.2} s ({times:.1}×)",
        ours.seconds
    );
    ensure!(times >= MIN_TIMES_SCRIPT, "archiving was not {MIN_TIMES_SCRIPT} times as fast as the script");
    Ok(())
}

impl Site {
    fn new(branches: usize, base_commits: usize, is_tangled: bool) -> Result<Self> {
        let (planward, folder) = (shell::planward(Profile::Release)?, target().join("bench/cleanup"));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let shape =
            Shape { branches, base_commits, is_tangled, seed: 1, now: UNIX_EPOCH.elapsed()?.as_secs() };
        Ok(Self { planward, truths: history::make(&folder, &shape)?, folder })
    }

    /// Fails unless every branch is known to be merged or not. Returns the number of git processes.
    fn check_preview(&self) -> Result<usize> {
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

    fn planward(&self, arguments: &[&str]) -> Command {
        self.command(&self.planward, arguments)
    }

    fn git(&self, arguments: &[&str]) -> Command {
        history::git(&self.folder, arguments)
    }

    fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = shell::command(program, arguments);
        history::isolate(&mut command, &self.folder);
        // Without the user's own settings, no notice can leave the machine.
        let home: &Path = &self.folder.join(".git/home");
        command.env("HOME", home).env("XDG_CONFIG_HOME", home);
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PLANWARD_"))
        {
            command.env_remove(name);
        }
        command
    }
}

/// Each command's fastest round. They take turns, so that a busy moment hits all alike.
fn best_of<const N: usize>(mut commands: [Command; N]) -> Result<[Cost; N]> {
    let mut best = [Cost { seconds: f64::MAX, cpu_seconds: 0.0, megabytes: 0.0 }; N];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let cost = measure(command)?;
            if cost.seconds < best.seconds {
                *best = cost;
            }
        }
    }
    Ok(best)
}

fn measure(command: &mut Command) -> Result<Cost> {
    let began = Instant::now();
    let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    ensure!(used.status.success(), "{command:?} failed ({})", used.status);
    Ok(Cost {
        seconds: began.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    })
}
