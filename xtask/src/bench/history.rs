//! Whether archives slow the recording of a task, and whether a long log takes memory to read.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::cost::measure;
use crate::shell::{Profile, Run, command, planward, target};

const ARCHIVES: u32 = 10_000;
const ROUNDS: u32 = 15;
const MOST_RATIO: f64 = 2.0;
const LOG_ENTRIES: u32 = 1_000_000;
const MOST_MEGABYTES: f64 = 50.0;

pub fn run() -> Result<()> {
    let planward = planward(Profile::Release)?;
    let (fresh, old) = (repository(&planward, "fresh")?, repository(&planward, "old")?);
    archive_many(&planward, &old)?;
    let mut seconds = [Vec::new(), Vec::new()];
    for task in 1..=ROUNDS {
        for (folder, seconds) in [&fresh, &old].into_iter().zip(&mut seconds) {
            let mut done = command(&planward, ["task", "done", &task.to_string(), "--plan", "live"]);
            seconds.push(measure(done.current_dir(folder))?.cpu_seconds);
        }
    }
    let [none, many] = seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[seconds.len() / 2]
    });
    let ratio = many / none;
    println!(
        "task done: {:.0} ms CPU with no archives, {:.0} ms with {ARCHIVES}: {ratio:.2}x",
        none * 1e3,
        many * 1e3
    );

    lengthen_log(&fresh.join(".git/planward/audit.jsonl"))?;
    let mut worst = 0.0_f64;
    for arguments in [&["log"][..], &["log", "--json"], &["log", "live"]] {
        let cost = measure(command(&planward, arguments).current_dir(&fresh))?;
        let megabytes = cost.megabytes;
        println!(
            "{} on {LOG_ENTRIES} entries: {:.1} s CPU, {megabytes:.0} MB",
            arguments.join(" "),
            cost.cpu_seconds
        );
        worst = worst.max(megabytes);
    }
    ensure!(ratio <= MOST_RATIO, "archives make a task {ratio:.1} times as slow to record");
    ensure!(worst < MOST_MEGABYTES, "reading the log took {worst:.0} MB");
    Ok(())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let identity =
        ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false"];
    command("git", identity).args(arguments).current_dir(folder).read()
}

/// A new repository with the plan `live`, which has a task for each round.
fn repository(planward: &Path, name: &str) -> Result<PathBuf> {
    let folder = target().join("bench/history").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let tasks: String = (1..=ROUNDS + 1).map(|task| format!("- [ ] {task}. Build part {task}\n")).collect();
    fs::write(folder.join("PLAN.md"), tasks)?;
    git(&folder, &["init", "--quiet", "--initial-branch=main"])?;
    git(&folder, &["add", "PLAN.md"])?;
    git(&folder, &["commit", "--quiet", "--message=Plan"])?;
    command(planward, ["add", "PLAN.md", "--name", "live"]).current_dir(&folder).read()?;
    Ok(folder)
}

/// The archives' refs stay loose, which is the slower case for git.
fn archive_many(planward: &Path, folder: &Path) -> Result<()> {
    let tip = git(folder, &["commit-tree", "-p", "HEAD", "-m", "Work", "HEAD^{tree}"])?;
    let branches: String =
        (0..ARCHIVES).map(|number| format!("create refs/heads/plan/p{number} {}\n", tip.trim())).collect();
    let list = folder.join(".git/branches.txt");
    fs::write(&list, branches)?;
    command("git", ["update-ref", "--stdin"]).current_dir(folder).stdin(File::open(list)?).read()?;
    measure(
        command(planward, ["cleanup", "--auto", "--confirm", "--older-than", "0days"]).current_dir(folder),
    )?;
    let tags = fs::read_dir(folder.join(".git/refs/tags/archive"))?.count();
    ensure!(tags == ARCHIVES as usize, "only {tags} branches were archived");
    Ok(())
}

/// Written piece by piece, since Linux counts this process's peak memory towards its children's.
fn lengthen_log(path: &Path) -> Result<()> {
    let log = fs::read_to_string(path)?;
    let mut file = BufWriter::new(File::create(path)?);
    for line in log.lines().cycle().take(LOG_ENTRIES as usize) {
        writeln!(file, "{line}")?;
    }
    Ok(file.flush()?)
}
